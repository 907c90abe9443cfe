package io.afterimage.internal.mapping;

import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.StepTerms;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.formula.Formula;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Extraction;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Match;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.TransferStep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A {@link TransferStep} whose names have been resolved. To the transfer's rules, and to the laws
 * that they must keep, its output is one more standard store.
 *
 * @param input the transfer's source
 * @param output the source's id and name, with the fields and the key of the step's rows
 * @param formulas those of a match, by their text
 */
public record StepRule(
    TransferStep step, StoredObject input, StoredObject output, Map<String, Formula> formulas) {
  /** To be raised when a step gives other results, so that its targets are rebuilt. */
  private static final int VERSION = 1;

  /** Beyond the id of any stored field. */
  private static final int FIRST_ADDED_ID = 1_000_000_000;

  /**
   * Resolves a step.
   *
   * @param cleansed the source's fields as the transfer's cleansing leaves them
   * @throws ModelException if it does not suit the source
   */
  static StepRule of(
      TransferDefinition transfer,
      TransferStep step,
      StoredObject input,
      List<FieldDefinition> cleansed) {
    StepLaws.checkSource(transfer, input);
    Map<String, Formula> formulas = new LinkedHashMap<>();
    List<FieldDefinition> fields = new ArrayList<>();
    input.fields().forEach(field -> fields.add(passed(step, field.definition())));
    if (step instanceof Match match) {
      Stream.concat(match.blocks().stream().flatMap(List::stream), match.comparisons().stream())
          .map(Match.Comparison::formula)
          .forEach(text -> formulas.put(text, Formula.parse(text, cleansed)));
    }
    for (FieldDefinition field : added(step)) {
      if (input.definition().field(field.name()).isPresent()) {
        throw new ModelException(
            "its step adds the field %s, which %s has already. Rename that"
                .formatted(field.name(), input.name()));
      }
      fields.add(field);
    }
    named(step).forEach(name -> Resolver.fieldOf(input, name));
    StepLaws.checkFields(step, input);
    StoreDefinition definition =
        new StoreDefinition(
            input.name(), StoreType.STANDARD, fields, null, true, List.of(), false, null, null);
    List<StoredField> stored =
        definition.fields().stream()
            .map(
                field ->
                    new StoredField(
                        added(step).contains(field)
                            ? FIRST_ADDED_ID + added(step).indexOf(field)
                            : input.field(field.name()).id(),
                        field))
            .toList();
    return new StepRule(
        step, input, new StoredObject(input.id(), input.version(), definition, stored), formulas);
  }

  /** Whether the step makes this field, and the source does not have it. */
  public boolean adds(StoredField field) {
    return field.id() >= FIRST_ADDED_ID;
  }

  /** The names of the source's fields that decide one field of the output. */
  public List<String> behind(String field) {
    boolean isAdded = adds(output.field(field));
    if (step instanceof Consolidation consolidation) {
      return Stream.of(
              isAdded ? Stream.<String>empty() : Stream.of(field),
              Stream.ofNullable(consolidation.survivor(field).by()),
              consolidation.by().stream())
          .flatMap(names -> names)
          .distinct()
          .toList();
    }
    if (!isAdded) {
      return List.of(field);
    }
    return step instanceof Extraction extraction
        ? List.of(extraction.field())
        : formulas.values().stream().flatMap(one -> one.fields().stream()).distinct().toList();
  }

  /** How the step gives a field, for lineage; empty if it just passes it on. */
  public String describe(String field) {
    boolean isAdded = adds(output.field(field));
    if (step instanceof Consolidation consolidation && !consolidation.by().contains(field)) {
      return (isAdded ? "count" : consolidation.survivor(field)) + " in the " + step;
    }
    return isAdded ? step.toString() : "";
  }

  /** The source's fields that a run needs for some of the output's, in the source's order. */
  public List<StoredField> inputsFor(Collection<StoredField> wanted) {
    List<String> names =
        Stream.concat(wanted.stream(), output.fields().stream().filter(this::adds))
            .flatMap(field -> behind(field.name()).stream())
            .toList();
    return input.fields().stream()
        .filter(field -> field.definition().isKey() || names.contains(field.name()))
        .toList();
  }

  /** All that decides the step's rows, apart from the source's values. */
  public List<Object> essence() {
    // Room for larger blocks changes no group.
    TransferStep decisive =
        step instanceof Match match ? match.largestBlock(Match.USUAL_LARGEST_BLOCK) : step;
    List<StoredField> read = inputsFor(named(step).map(output::field).toList());
    return List.of(
        VERSION,
        StepTerms.of(decisive),
        read.stream().map(field -> field.id() + " " + field.type()).toList());
  }

  /** A field of the source as the step passes it on: it adds up no longer, and may change role. */
  private static FieldDefinition passed(TransferStep step, FieldDefinition field) {
    Role role = field.role();
    if (step instanceof Consolidation consolidation) {
      role =
          consolidation.by().contains(field.name()) ? Role.KEY : field.isKey() ? Role.PLAIN : role;
    }
    return FieldDefinition.of(field.name(), role, field.type())
        .conversion(field.conversion())
        .unit(role == Role.FIGURE ? field.unit() : null);
  }

  private static List<FieldDefinition> added(TransferStep step) {
    if (step instanceof Extraction) {
      return Extraction.FIELDS;
    }
    return List.of(
        step instanceof Match
            ? FieldDefinition.of(Match.GROUP, Role.PLAIN, FieldType.BIGINT)
            : FieldDefinition.of(Consolidation.SIZE, Role.FIGURE, FieldType.BIGINT));
  }

  /** The fields that the step names outside formulas. */
  private static Stream<String> named(TransferStep step) {
    if (step instanceof Consolidation consolidation) {
      return Stream.of(
              consolidation.by().stream(),
              consolidation.keep().keySet().stream(),
              consolidation.keep().values().stream().flatMap(one -> Stream.ofNullable(one.by())))
          .flatMap(names -> names);
    }
    return step instanceof Extraction extraction ? Stream.of(extraction.field()) : Stream.empty();
  }
}
