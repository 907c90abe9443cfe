package io.afterimage.internal.mapping;

import com.google.common.hash.Hashing;
import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Role;
import io.afterimage.model.Rule;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.TransferDefinition.Mode;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A transfer whose names have been resolved and whose types have been checked.
 *
 * @param source what its rules read: with a step, the output of that
 * @param assignments one for each field that it writes, in the target's order
 * @param locate says where a record from outside, counted from 0, came from; null but during a load
 */
public record Mapping(
    StoredTransfer transfer,
    StoredObject source,
    StoredObject target,
    @Nullable RowCondition filter,
    List<Assignment> assignments,
    List<FieldCleansing> cleansing,
    List<CheckRule> checks,
    @Nullable StepRule step,
    @Nullable LongFunction<String> locate) {

  Mapping(
      StoredTransfer transfer,
      StoredObject source,
      StoredObject target,
      @Nullable RowCondition filter,
      List<Assignment> assignments,
      List<FieldCleansing> cleansing,
      List<CheckRule> checks,
      @Nullable StepRule step) {
    this(transfer, source, target, filter, assignments, cleansing, checks, step, null);
  }

  /** This mapping, for one load from outside. */
  public Mapping locating(LongFunction<String> place) {
    return new Mapping(
        transfer, source, target, filter, assignments, cleansing, checks, step, place);
  }

  /**
   * Resolves a transfer.
   *
   * @param objects all that its rules may read
   * @throws ModelException if a rule does not suit its source or its field
   */
  public static Mapping of(
      StoredTransfer transfer,
      StoredObject source,
      StoredObject target,
      List<StoredObject> objects) {
    return new Resolver(transfer, source, target, objects).resolve();
  }

  /** Resolves a transfer from one of these objects or sources. */
  public static Mapping of(
      StoredTransfer transfer, List<StoredObject> objects, List<StoredSource> sources) {
    StoredObject target = byId(objects, transfer.targetId());
    StoredObject source =
        sources.stream()
            .filter(one -> one.id() == transfer.sourceId())
            .findFirst()
            .map(one -> one.records(target.definition(), objects))
            .orElseGet(() -> byId(objects, transfer.sourceId()));
    return of(transfer, source, target, objects);
  }

  /** All transfers that there are now, by name. */
  public static List<Mapping> all(Definitions definitions) {
    return of(definitions.transfers().all(), definitions);
  }

  /** Some of the transfers that there are now. */
  public static List<Mapping> of(List<StoredTransfer> transfers, Definitions definitions) {
    if (transfers.isEmpty()) {
      return List.of();
    }
    List<StoredObject> objects = definitions.current();
    List<StoredSource> sources = definitions.sources().all();
    return transfers.stream()
        .map(
            transfer ->
                definitions.recall(
                    Mapping.class,
                    List.of(transfer.id(), transfer.version()),
                    () -> of(transfer, objects, sources)))
        .toList();
  }

  /** Its source, if that lies outside the warehouse. */
  public Optional<SourceDefinition> external() {
    return Optional.ofNullable(source.external()).map(StoredSource::definition);
  }

  /** What it does before its step, if it has one: it cleanses, filters and checks its source. */
  public Mapping beforeStep() {
    return step == null
        ? this
        : new Mapping(
            transfer, step.input(), target, filter, List.of(), cleansing, checks, step, null);
  }

  /** Whether it reads a change log. Any other transfer makes ordinary loads. */
  public boolean derives() {
    return transfer.derives(source);
  }

  /** The transfer's name. */
  public String name() {
    return transfer.name();
  }

  /** What the records are that it hands to its target. */
  public DeltaKind records() {
    if (derives()) {
      return DeltaKind.BEFORE_AND_AFTER;
    }
    return transfer.definition().mode() == Mode.SNAPSHOT
        ? DeltaKind.SNAPSHOT
        : Objects.requireNonNullElse(source.definition().delta(), DeltaKind.AFTER_IMAGES);
  }

  /** The rules for one load. A field that it does not send is not sent on, and keeps its value. */
  public List<Assignment> assignments(Predicate<String> isSent) {
    return assignments.stream()
        .filter(
            one -> one.field().definition().isKey() || one.copied().map(isSent::test).orElse(true))
        .toList();
  }

  /** How it writes a field, if it does. */
  public Optional<Assignment> assignment(String field) {
    return assignments.stream().filter(one -> one.field().name().equals(field)).findFirst();
  }

  /** Whether the target's key holds a copy of each of these fields of the source. */
  public boolean copiesIntoKey(List<String> fields) {
    return assignments.stream()
        .filter(one -> one.field().definition().isKey())
        .flatMap(one -> one.copied().stream())
        .toList()
        .containsAll(fields);
  }

  /** The key fields that it sets to a constant: they bound its slice of the target. */
  public List<Assignment> constantKeys() {
    return assignments.stream()
        .filter(one -> one.field().definition().isKey() && one.constant().isPresent())
        .toList();
  }

  /** The other objects that its rules and checks read. */
  public List<StoredObject> consulted() {
    return Stream.concat(
            assignments.stream().flatMap(one -> one.value().consults().stream()),
            checks.stream().flatMap(check -> check.consults().stream()))
        .distinct()
        .toList();
  }

  /** Whether it cleanses a field of its source. */
  public boolean cleanses(String field) {
    return transfer.definition().quality().cleansing().containsKey(field);
  }

  /** The field of its source that a rule copies, and that it does not cleanse. */
  public Optional<FieldDefinition> original(Assignment assignment) {
    return assignment
        .copied()
        .filter(name -> !cleanses(name))
        .map(name -> source.field(name).definition());
  }

  /** A field of its source, as its filter, checks and rules see it. */
  public FieldDefinition cleansed(StoredField field) {
    return FieldCleansing.seen(field, cleansing);
  }

  /**
   * Its source, as records are read for it: without a key, and with room for text that it cleanses.
   */
  public StoredObject asRead() {
    List<StoredField> fields =
        source.fields().stream()
            .map(field -> new StoredField(field.id(), asRead(field.definition())))
            .toList();
    StoreDefinition records =
        SourceDefinition.records(
            source.name(),
            fields.stream().map(StoredField::definition).toList(),
            records(),
            List.of());
    return new StoredObject(source.id(), source.version(), records, fields, source.external());
  }

  private FieldDefinition asRead(FieldDefinition field) {
    if (cleanses(field.name()) && field.type().kind() == FieldType.Kind.CODE && !isStaged()) {
      return FieldDefinition.of(field.name(), Role.PLAIN, FieldType.text(Limits.VALUE_CHARACTERS));
    }
    return field.isKey() ? FieldDefinition.of(field.name(), Role.PLAIN, field.type()) : field;
  }

  /** Whether its source keeps all records in a store, which they must then fit as they come. */
  public boolean isStaged() {
    return external().map(SourceDefinition::staging).isPresent();
  }

  /** Whether a record of its source that cannot be read may go to the error stack. */
  public boolean holdsUnread() {
    return transfer.definition().quality().errors() > 0 && !isStaged();
  }

  /** What it does to the cells of fields that are not text, before they are read. */
  public Map<String, UnaryOperator<String>> mending() {
    Map<String, UnaryOperator<String>> mending = new HashMap<>();
    cleansing.forEach(
        one -> one.mending().ifPresent(mend -> mending.put(one.field().name(), mend)));
    return mending;
  }

  /** The zone of its source's timestamps that carry no offset. */
  public ZoneId zone() {
    return external().map(SourceDefinition::zone).orElse(ZoneOffset.UTC);
  }

  /** The rule of a field that it writes, be it declared or implied by the name. */
  public Rule rule(Assignment assignment) {
    String field = assignment.field().name();
    return transfer.definition().map().getOrDefault(field, new Rule.Formula(field));
  }

  /**
   * Changes with all that decides the rows of the target. Labels, aggregates, and the names of the
   * transfer, of objects and of copied fields are not among that.
   */
  public String fingerprint() {
    List<Object> parts = generalTerms();
    for (StoredField field :
        target.fields().stream().sorted(Comparator.comparing(StoredField::id)).toList()) {
      FieldDefinition is = field.definition();
      parts.add(List.of(field.id(), is.role(), is.type(), is.update(), is.conversion()));
      assignment(field.name()).ifPresent(one -> parts.add(List.of(one.update(), essence(one))));
    }
    return Hashing.sha256().hashString(parts.toString(), StandardCharsets.UTF_8).toString();
  }

  /** All that decides its results, besides the rules of single fields. */
  List<Object> generalTerms() {
    TransferDefinition definition = transfer.definition();
    List<Object> parts =
        new ArrayList<>(List.<Object>of(source.id(), definition.mode(), records()));
    if (filter != null) {
      parts.add(List.of(String.valueOf(definition.where()), typed(filter.fields())));
    }

    cleansing.forEach(one -> parts.add(List.of(typed(List.of(one.field().name())), one.steps())));
    checks.forEach(check -> parts.add(List.of(check.essence(), typed(check.reads()))));
    if (step != null) {
      parts.add(step.essence());
    }
    return parts;
  }

  /** What a field of its source keeps through a rename. One from outside is known by its name. */
  Object identity(String field) {
    return source.external() == null ? source.field(field).id() : field;
  }

  Object essence(Assignment assignment) {
    Rule rule = rule(assignment);
    List<String> read = typed(assignment.value().reads());
    if (rule instanceof Rule.Lookup lookup
        && assignment.value() instanceof Derivation.LookedUp found) {
      return List.of(
          found.store().id(), found.field().id(), lookup.by(), String.valueOf(lookup.at()), read);
    }
    if (rule instanceof Rule.Convert convert
        && assignment.value() instanceof Derivation.Converted found) {
      return List.of(
          found.rates().id(), convert.amount(), convert.from(), convert.to(), convert.date(), read);
    }
    return assignment
        .copied()
        .<Object>map(
            name ->
                source.external() != null && name.equals(assignment.field().name())
                    ? ""
                    : identity(name))
        .orElse(List.of(rule, read));
  }

  /** The decimal places count, as they decide how a formula spells a number. */
  private List<String> typed(Collection<String> sourceFields) {
    return sourceFields.stream()
        .map(source::field)
        .map(field -> identity(field.name()) + " " + field.type().scale())
        .toList();
  }

  private static StoredObject byId(List<StoredObject> objects, long id) {
    return objects.stream().filter(object -> object.id() == id).findFirst().orElseThrow();
  }
}
