package io.afterimage.internal.mapping;

import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.formula.Formula;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.model.Check;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import io.afterimage.model.Rule;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.TransferStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a transfer's definition into a {@link Mapping}, or says which rule is wrong. */
record Resolver(
    StoredTransfer transfer, StoredObject source, StoredObject target, List<StoredObject> objects) {
  /** What is left of a constant whose quotes YAML has taken for its own. */
  private static final Pattern WORD = Pattern.compile("(?i)(?!null$)[a-z]\\w{0,47}");

  Mapping resolve() {
    TransferDefinition definition = transfer.definition();
    Stream.concat(definition.map().keySet().stream(), definition.update().keySet().stream())
        .forEach(name -> in("", () -> fieldOf(target, name)));
    definition
        .quality()
        .cleansing()
        .forEach(
            (field, steps) ->
                in(
                    ", cleanse " + field,
                    () -> new FieldCleansing(fieldOf(source, field), steps).checked()));
    TransferStep given = definition.step();
    StepRule step =
        given == null ? null : in("", () -> StepRule.of(definition, given, source, fields()));
    Resolver rules = step == null ? this : new Resolver(transfer, step.output(), target, objects);
    List<Assignment> assignments = new ArrayList<>();
    for (StoredField field : target.fields()) {
      in(", field " + field.name(), () -> rules.derivation(field))
          .map(
              value ->
                  new Assignment(
                      field,
                      definition.update().getOrDefault(field.name(), field.definition().update()),
                      value))
          .ifPresent(assignments::add);
    }
    String where = definition.where();
    RowCondition filter = where == null ? null : in("", () -> RowCondition.parse(where, fields()));
    List<CheckRule> checks =
        definition.quality().checks().stream()
            .map(check -> in(", check " + check.name(), () -> checkRule(check)))
            .toList();
    return new Mapping(
        transfer,
        rules.source,
        target,
        filter,
        List.copyOf(assignments),
        cleansing(),
        checks,
        step);
  }

  private List<FieldCleansing> cleansing() {
    return transfer.definition().quality().cleansing().entrySet().stream()
        .map(steps -> new FieldCleansing(fieldOf(source, steps.getKey()), steps.getValue()))
        .toList();
  }

  /** The fields of the source, as its cleansing leaves them. */
  private List<FieldDefinition> fields() {
    List<FieldCleansing> cleansing = cleansing();
    return source.fields().stream().map(field -> FieldCleansing.seen(field, cleansing)).toList();
  }

  private FieldDefinition seen(String field) {
    return FieldCleansing.seen(fieldOf(source, field), cleansing());
  }

  private CheckRule checkRule(Check check) {
    if (check.demand() instanceof Check.Required required) {
      return CheckRule.required(check, seen(required.field()));
    }
    if (check.demand() instanceof Check.Range range) {
      return CheckRule.range(check, range, seen(range.field()));
    }
    if (check.demand() instanceof Check.Pattern pattern) {
      return CheckRule.pattern(check, pattern, seen(pattern.field()));
    }
    if (check.demand() instanceof Check.Exists exists) {
      StoredField any = object(exists.in()).fields().get(0);
      StoredField key = object(exists.in()).keyFields().stream().findFirst().orElse(any);
      Derivation.LookedUp lookup =
          lookedUp(new Rule.Lookup(key.name(), exists.in(), exists.by(), null), key.type());
      return new CheckRule(check, lookup.reads(), new CheckRule.Finds(lookup));
    }
    return CheckRule.condition(
        check, RowCondition.parse(((Check.Condition) check.demand()).text(), fields()));
  }

  private Optional<Derivation> derivation(StoredField field) {
    Rule rule = transfer.definition().map().get(field.name());
    if (rule instanceof Rule.Lookup lookup) {
      return Optional.of(lookedUp(lookup, field.type()));
    }
    if (rule instanceof Rule.Convert convert) {
      return Optional.of(converted(convert, field.type()));
    }
    if (rule instanceof Rule.JavaFunction function) {
      function.inputs().forEach(input -> fieldOf(source, input));
      return Optional.of(new Derivation.Called(function));
    }
    Optional<Formula> formula =
        formulaOrNamesake(rule instanceof Rule.Formula given ? given.text() : null, field);
    if (field.definition().isKey() && formula.filter(value -> !value.isEmpty()).isEmpty()) {
      throw new ModelException(
          "it is in the key of %s, but gets no value from %s. Give it a field, a formula or a constant under map"
              .formatted(target.name(), source.name()));
    }
    return formula.map(Derivation.Computed::new);
  }

  private Derivation.LookedUp lookedUp(Rule.Lookup lookup, FieldType type) {
    StoredObject named = object(lookup.in());
    StoredObject store =
        timedOf(named)
            .filter(timed -> named.definition().field(lookup.field()).isEmpty())
            .filter(timed -> timed.definition().field(lookup.field()).isPresent())
            .orElse(named);
    if (store.keyFields().isEmpty()) {
      throw new ModelException(
          "%s is a %s, which has no key to look a row up by. Look it up in a standard store"
              .formatted(store.name(), store.definition().type().noun()));
    }
    StoredField field = fieldOf(store, lookup.field());
    if (!sameFamily(field.type(), type)) {
      throw new ModelException(
          "it is %s, but %s.%s is %s. Give them one type"
              .formatted(type, store.name(), field.name(), field.type()));
    }
    boolean timed = store.definition().holds(MasterData.Aspect.TIMED);
    String at = lookup.at();
    if (timed == (at == null)) {
      throw new ModelException(
          lookup.in()
              + "."
              + field.name()
              + (timed
                  ? " depends on time. Give the key date with at"
                  : " does not depend on time. Remove at"));
    }
    List<StoredField> key = timed ? store.keyFields().subList(0, 1) : store.keyFields();
    return new Derivation.LookedUp(
        store, field, keyOf(lookup, key), at == null ? null : formula(at, FieldType.DATE));
  }

  private List<Formula> keyOf(Rule.Lookup lookup, List<StoredField> key) {
    List<String> names = key.stream().map(StoredField::name).toList();
    if (!names.containsAll(lookup.by().keySet())) {
      throw new ModelException(
          "a row of %s is found by %s. Name only those under by"
              .formatted(lookup.in(), String.join(", ", names)));
    }
    return key.stream()
        .map(
            field ->
                formulaOrNamesake(lookup.by().get(field.name()), field)
                    .orElseThrow(
                        () ->
                            new ModelException(
                                "a row of %s is found by %s, which %s lacks. Give it a formula under by"
                                    .formatted(lookup.in(), field.name(), source.name()))))
        .toList();
  }

  private Derivation converted(Rule.Convert convert, FieldType type) {
    StoredObject rates = object(convert.rates());
    if (!rates.definition().holds(MasterData.Aspect.RATES)) {
      throw new ModelException(rates.name() + " holds no rates. Name an entry under rates");
    }
    if (!type.isExactNumber()) {
      throw new ModelException(
          "it is " + type + ", but a conversion gives an exact number. Declare it as decimal(p,s)");
    }
    return new Derivation.Converted(
        formula(convert.amount(), type),
        formula(convert.from(), FieldType.TEXT),
        formula(convert.to(), FieldType.TEXT),
        formula(convert.date(), FieldType.DATE),
        rates);
  }

  private Optional<Formula> formulaOrNamesake(@Nullable String text, StoredField field) {
    return text == null
        ? source
            .definition()
            .field(field.name())
            .map(same -> Formula.of(seen(same.name())).into(field.type()))
        : Optional.of(formula(text, field.type()));
  }

  private Formula formula(String text, FieldType type) {
    if (type.isText()
        && WORD.matcher(text).matches()
        && source.definition().field(text).isEmpty()) {
      throw new ModelException(
          "%s has no field %s. For that text as a constant write '%2$s', and in a model file \"'%2$s'\""
              .formatted(source.name(), text));
    }
    return Formula.parse(text, fields()).into(type);
  }

  private StoredObject object(String name) {
    return named(name)
        .orElseThrow(
            () ->
                new ModelException("there is no object " + name + ". Define it, or name another"));
  }

  private Optional<StoredObject> timedOf(StoredObject characteristic) {
    return named(MasterData.Aspect.TIMED.storeOf(characteristic.name()))
        .filter(store -> store.definition().holds(MasterData.Aspect.TIMED));
  }

  private Optional<StoredObject> named(String name) {
    return objects.stream().filter(object -> object.name().equals(name)).findFirst();
  }

  /** Gives a refusal the name of the transfer, and of a part of it. */
  private <T> T in(String part, Supplier<T> resolving) {
    try {
      return resolving.get();
    } catch (RefusedException refused) {
      throw FlowRules.refusal("transfer " + transfer.name() + part + ": " + refused.getMessage());
    }
  }

  static StoredField fieldOf(StoredObject store, String name) {
    if (store.definition().field(name).isEmpty()) {
      throw new ModelException(
          "%s has no field %s. Add it, or choose among %s"
              .formatted(store.name(), name, String.join(", ", store.definition().fieldNames())));
    }
    return store.field(name);
  }

  private static boolean sameFamily(FieldType one, FieldType other) {
    return one.equals(other)
        || (one.isText() && other.isText())
        || (one.isExactNumber() && other.isExactNumber());
  }
}
