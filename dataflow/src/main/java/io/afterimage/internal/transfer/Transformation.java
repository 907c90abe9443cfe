package io.afterimage.internal.transfer;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.AnyOf;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.StoreType;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A transfer's rules as one query, from records of its source to records of its target. Records
 * have a {@link Technical#MODE}; before and reverse images come in as they were stored, and go out
 * negated.
 */
final class Transformation {
  /**
   * Flags a record that the filter turned into a deletion. If its key does not fit, it has no row
   * to delete.
   */
  static final Column REJECTED = new Column("_rejected", FieldType.INTEGER);

  private final Work work;
  private final Dialect dialect;
  private final Mapping mapping;
  private final Origin origin;
  private final StoredValues values;
  private final Map<Assignment, RuleSql> rules = new LinkedHashMap<>();
  private final List<Fault> faults = new ArrayList<>();

  /**
   * One way in which a record can fail.
   *
   * @param evidence the column whose value the refusal needs
   */
  private record Fault(
      Assignment assignment,
      Condition condition,
      Column evidence,
      BiFunction<List<@Nullable Object>, @Nullable Object, RefusedException> refusal) {}

  private Transformation(Work work, Mapping mapping, List<Assignment> assignments) {
    this.work = work;
    this.dialect = work.dialect();
    this.mapping = mapping;
    this.origin = new Origin(mapping);
    this.values = new StoredValues(mapping.target().definition());
    assignments.forEach(one -> rules.put(one, RuleSql.of(dialect, mapping.source(), one)));
  }

  /** The fields of the source that some of a transfer's rules, its filter and its refusals need. */
  static List<StoredField> reads(Mapping mapping, List<Assignment> assignments) {
    Set<String> names = new HashSet<>();
    assignments.forEach(one -> names.addAll(one.value().reads()));
    Optional.ofNullable(mapping.filter()).ifPresent(filter -> names.addAll(filter.fields()));
    return mapping.source().fields().stream()
        .filter(field -> field.definition().isKey() || names.contains(field.name()))
        .toList();
  }

  /** Whether a record of the source passes the filter. */
  static Condition passes(Dialect dialect, Mapping mapping, Layer records) {
    RowCondition filter = mapping.filter();
    return filter == null
        ? DSL.trueCondition()
        : filter.toSql(dialect, name -> records.get(mapping.source().field(name).column()));
  }

  /**
   * Refuses the first record that the target cannot take, and else gives the target's records.
   *
   * @param records those that have passed the filter
   * @param carried their columns that the result has too, besides the mode
   */
  static Layer of(
      Work work,
      Mapping mapping,
      List<Assignment> assignments,
      Functions functions,
      Layer records,
      List<Column> carried) {
    return new Transformation(work, mapping, assignments)
        .apply(new JavaRules(work, mapping, assignments, functions).apply(records), carried);
  }

  private Layer apply(Layer records, List<Column> carried) {
    boolean hasRejected = records.columns().contains(REJECTED);
    List<Column> passed = Sql.concat(carried, List.of(Technical.MODE));
    Layer computed =
        compute(
            records,
            Sql.concat(
                Sql.concat(passed, origin.columns()), hasRejected ? List.of(REJECTED) : List.of()));
    rules.keySet().forEach(assignment -> findFaults(computed, assignment));
    findLongKeys(computed);
    Condition rejected = hasRejected ? Sql.isSet(computed.get(REJECTED)) : DSL.falseCondition();
    refuseFirst(computed, rejected.not());
    Condition kept =
        hasRejected
            ? Sql.isNotTrue(
                Sql.any(
                    faults.stream()
                        .filter(fault -> isRequired(fault.assignment()))
                        .map(Fault::condition)
                        .toList()))
            : DSL.noCondition();
    Condition negated = Technical.hasMode(computed.table(), RecordMode.BEFORE, RecordMode.REVERSE);
    Map<Column, Field<Object>> results = new LinkedHashMap<>();
    for (Assignment assignment : rules.keySet()) {
      StoredField field = assignment.field();
      Field<Object> value = dialect.cast(computed.get(valueOf(assignment)), field.type());
      results.put(
          field.column(),
          field.definition().isFigure() ? DSL.when(negated, value.neg()).otherwise(value) : value);
    }
    return computed.select(passed, results, kept);
  }

  /** Each rule's value, trimmed and converted, but not yet known to fit. */
  private Layer compute(Layer records, List<Column> passed) {
    Layer arguments = records.with(gather(rule -> rule.arguments(records)));
    Layer findings = arguments.with(gather(rule -> rule.findings(arguments)));
    Map<Column, Field<Object>> raw = new LinkedHashMap<>();
    rules.forEach(
        (assignment, rule) -> {
          UnaryOperator<Field<Object>> ifNeeded =
              value ->
                  isNeeded(assignment, findings)
                      .map(needed -> (Field<Object>) DSL.when(needed, value))
                      .orElse(value);
          raw.put(valueOf(assignment), ifNeeded.apply(rule.value(findings)));
          rule.missingRate(findings)
              .ifPresent(rate -> raw.put(missingRateOf(assignment), ifNeeded.apply(rate)));
        });
    Layer computed = findings.select(passed, raw, DSL.noCondition());
    Map<Column, Field<Object>> converted = new LinkedHashMap<>();
    rules.keySet().stream()
        .filter(one -> fit(one).converts())
        .forEach(
            one -> converted.put(valueOf(one), fit(one).converted(computed.get(valueOf(one)))));
    return computed.with(converted);
  }

  /** A deletion needs only its key, and a row that is taken back none of its overwritten values. */
  private Optional<Condition> isNeeded(Assignment assignment, Layer records) {
    if (isRequired(assignment)) {
      return Optional.empty();
    }
    if (!mapping.derives()) {
      return Optional.of(Technical.hasMode(records.table(), RecordMode.DELETE).not());
    }
    return assignment.overwrites() && mapping.target().definition().type() == StoreType.STANDARD
        ? Optional.of(Technical.hasMode(records.table(), RecordMode.NEW))
        : Optional.empty();
  }

  private void findFaults(Layer computed, Assignment assignment) {
    StoredField field = assignment.field();
    Column value = valueOf(assignment);
    if (assignment.value() instanceof Derivation.Converted conversion) {
      Column rate = missingRateOf(assignment);
      faults.add(
          new Fault(
              assignment,
              computed.get(rate).isNotNull(),
              rate,
              (record, units) ->
                  origin.refusal(
                      record,
                      field,
                      conversion.rates().name() + " has no rate " + units,
                      "Load and activate the rate, or correct the record")));
    }
    fit(assignment)
        .misfit(computed.get(value))
        .ifPresent(
            misfit ->
                faults.add(
                    new Fault(
                        assignment,
                        misfit,
                        value,
                        (record, found) -> {
                          // Words the refusal as a load would.
                          values.stored(
                              field.name(), found, () -> origin.of(record), origin.outcome());
                          return origin.refusal(
                              record,
                              field,
                              "the value does not fit " + field.type(),
                              "Correct it");
                        })));
    boolean copiesKey =
        assignment
            .copied()
            .filter(name -> mapping.source().field(name).definition().isKey())
            .isPresent();
    if (isRequired(assignment) && !copiesKey) {
      faults.add(
          new Fault(
              assignment,
              computed.get(value).isNull(),
              value,
              (record, empty) ->
                  origin.refusal(
                      record,
                      field,
                      "it is empty, which "
                          + mapping.target().name()
                          + " does not allow in its key or sequence",
                      "Fill it in, or filter such records out")));
    }
    if (mapping.target().definition().type() == StoreType.CUBE
        && field.type().equals(FieldType.TEXT)) {
      faults.add(
          new Fault(
              assignment,
              dialect
                  .operators()
                  .length(computed.get(value))
                  .gt(Sql.number(Limits.DIMENSION_CHARACTERS)),
              value,
              (record, text) ->
                  origin.refusal(
                      record,
                      field,
                      "a dimension holds at most " + Limits.DIMENSION_CHARACTERS + " characters",
                      "Shorten it")));
    }
  }

  private void findLongKeys(Layer computed) {
    List<Assignment> texts =
        rules.keySet().stream()
            .filter(
                one ->
                    one.field().type().isText() && values.key().contains(one.field().definition()))
            .toList();
    // A character takes at most four bytes.
    if (texts.stream()
                .map(one -> one.field().type())
                .mapToInt(type -> type.size() == 0 ? Limits.KEY_BYTES : type.size())
                .sum()
            * 4
        > Limits.KEY_BYTES) {
      Field<Object> bytes =
          texts.stream()
              .map(one -> dialect.operators().bytes(computed.get(valueOf(one))))
              .reduce(Field::plus)
              .orElseThrow();
      Assignment last = texts.get(texts.size() - 1);
      faults.add(
          new Fault(
              last,
              bytes.gt(Sql.number(Limits.KEY_BYTES)),
              valueOf(last),
              (record, text) ->
                  origin.refusal(
                      record,
                      last.field(),
                      "the key has more than " + Limits.KEY_BYTES + " bytes, which is the limit",
                      "Shorten it, or choose another key")));
    }
  }

  private void refuseFirst(Layer computed, Condition counts) {
    List<Condition> conditions =
        faults.stream().map(fault -> fault.condition().and(counts)).toList();
    if (faults.isEmpty()
        || work.session()
                .count(
                    AnyOf.select(
                            dialect,
                            List.of(computed.get(Technical.MODE)),
                            computed.table(),
                            conditions)
                        .asTable("faulty"),
                    DSL.noCondition())
            == 0) {
      return;
    }
    for (Fault fault : faults) {
      FieldType type = fault.evidence().type().isText() ? FieldType.TEXT : fault.evidence().type();
      work.session()
          .first(
              DSL.select(Sql.fields(origin.columns(), computed.table()))
                  .select(dialect.cast(computed.get(fault.evidence()), type))
                  .from(computed.table())
                  .where(counts, fault.condition())
                  .orderBy(dialect.sortKeys(origin.columns(), computed.table()))
                  .limit(DSL.inline(1)),
              Sql.concat(origin.columns().stream().map(Column::type).toList(), List.of(type)))
          .ifPresent(
              record -> {
                throw fault.refusal().apply(record, record.get(record.size() - 1));
              });
    }
  }

  private Map<Column, Field<Object>> gather(Function<RuleSql, Map<Column, Field<Object>>> part) {
    Map<Column, Field<Object>> all = new LinkedHashMap<>();
    rules.values().forEach(rule -> all.putAll(part.apply(rule)));
    return all;
  }

  private Fit fit(Assignment assignment) {
    RuleSql rule = Objects.requireNonNull(rules.get(assignment));
    return new Fit(
        dialect,
        assignment.field().definition(),
        values.trims(assignment.field().name()),
        rule.type(),
        rule.like());
  }

  private boolean isRequired(Assignment assignment) {
    return values.required().contains(assignment.field().definition());
  }

  private Column valueOf(Assignment assignment) {
    return new Column(
        "_value_" + assignment.field().id(), Objects.requireNonNull(rules.get(assignment)).type());
  }

  private static Column missingRateOf(Assignment assignment) {
    return new Column("_missing_" + assignment.field().id(), FieldType.TEXT);
  }
}
