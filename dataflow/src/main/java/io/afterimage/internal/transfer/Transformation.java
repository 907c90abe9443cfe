package io.afterimage.internal.transfer;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.afterimage.error.ErrorCode;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.StoreType;
import io.afterimage.store.RecordMode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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

  private final Dialect dialect;
  private final Mapping mapping;

  private final StoredValues values;
  private final Map<Assignment, RuleSql> rules = new LinkedHashMap<>();
  private final ListMultimap<Assignment, Defect> defects = LinkedListMultimap.create();
  private final Layer computed;

  private Transformation(
      Work work,
      Mapping mapping,
      List<Assignment> assignments,
      Layer records,
      List<Column> carried) {
    this.dialect = work.dialect();
    this.mapping = mapping;
    this.values = new StoredValues(mapping.target().definition());
    assignments.forEach(one -> rules.put(one, RuleSql.of(dialect, mapping, one)));
    Stream<Column> own =
        Stream.concat(
            Stream.of(Technical.MODE, REJECTED),
            assignments.stream().map(one -> JavaRules.failure(one.field())));
    this.computed = compute(records, Sql.concat(carried, own.filter(records::has).toList()));
    assignments.forEach(this::findDefects);
    findLongKeys();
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
    Origin origin = new Origin(mapping);
    Layer called = new JavaRules(work, mapping, assignments, functions, false).apply(records);
    Transformation rules =
        new Transformation(
            work, mapping, assignments, called, Sql.concat(carried, origin.columns()));
    if (Defect.count(work.session(), rules.computed, rules.defects()) > 0) {
      Defect.refuseFirst(work.session(), origin, rules.computed, rules.defects());
    }
    return rules.results(carried, DSL.noCondition());
  }

  /** The same rules, for a caller that sets the records with {@link #defects} aside. */
  static Transformation lenient(
      Work work,
      Mapping mapping,
      List<Assignment> assignments,
      Functions functions,
      Layer records,
      List<Column> carried) {
    Layer called = new JavaRules(work, mapping, assignments, functions, true).apply(records);
    return new Transformation(work, mapping, assignments, called, carried);
  }

  /** The records with each rule's value, which is not yet known to fit. */
  Layer computed() {
    return computed;
  }

  /** The ways in which a computed record can be bad. */
  List<Defect> defects() {
    Condition counts =
        computed.has(REJECTED) ? Sql.isSet(computed.get(REJECTED)).not() : DSL.noCondition();
    return defects.values().stream().map(defect -> defect.where(counts)).toList();
  }

  /** A computed record's value for a field; NULL if it has a defect there. */
  Field<Object> valueIfGood(Assignment assignment) {
    return DSL.when(
        isGood(List.of(assignment)),
        dialect.cast(computed.get(valueOf(assignment)), assignment.field().type()));
  }

  /** The target's records, of the computed ones that meet a condition which no bad one does. */
  Layer results(List<Column> carried, Condition wanted) {
    Condition kept =
        computed.has(REJECTED)
            ? isGood(rules.keySet().stream().filter(this::isRequired).toList())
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
    return computed.select(Sql.concat(carried, List.of(Technical.MODE)), results, kept.and(wanted));
  }

  private Condition isGood(List<Assignment> assignments) {
    return Sql.isNotTrue(
        Sql.any(
            assignments.stream()
                .flatMap(one -> defects.get(one).stream())
                .map(Defect::condition)
                .toList()));
  }

  /** Each rule's value, trimmed and converted, but not yet known to fit. */
  private Layer compute(Layer records, List<Column> passed) {
    Layer arguments = records.with(RuleSql.gather(rules.values(), rule -> rule.arguments(records)));
    Layer findings =
        arguments.with(RuleSql.gather(rules.values(), rule -> rule.findings(arguments)));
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
    Layer unconverted = findings.select(passed, raw, DSL.noCondition());
    Map<Column, Field<Object>> converted = new LinkedHashMap<>();
    rules.keySet().stream()
        .filter(one -> fit(one).converts())
        .forEach(
            one -> converted.put(valueOf(one), fit(one).converted(unconverted.get(valueOf(one)))));
    return unconverted.with(converted);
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

  private void findDefects(Assignment assignment) {
    StoredField field = assignment.field();
    Column value = valueOf(assignment);
    Column failure = JavaRules.failure(field);
    if (computed.has(failure)) {
      add(
          assignment,
          computed.get(failure).isNotNull(),
          failure,
          String::valueOf,
          "Correct the record or the function");
    }
    if (assignment.value() instanceof Derivation.Converted conversion) {
      Column rate = missingRateOf(assignment);
      add(
          assignment,
          computed.get(rate).isNotNull(),
          rate,
          units -> conversion.rates().name() + " has no rate " + units,
          "Load and activate the rate, or correct the record");
    }
    fit(assignment)
        .misfit(computed.get(value))
        .ifPresent(
            misfit ->
                defects.put(
                    assignment,
                    new Defect(
                        ErrorCode.RESULT_DOES_NOT_FIT,
                        misfit,
                        value,
                        found -> misfit(field, found))));
    if (isRequired(assignment)
        && mapping.original(assignment).filter(FieldDefinition::isKey).isEmpty()) {
      add(
          assignment,
          computed.get(value).isNull(),
          value,
          empty ->
              "it is empty, which "
                  + mapping.target().name()
                  + " does not allow in its key or sequence",
          "Fill it in, or filter such records out");
    }
    if (mapping.target().definition().type() == StoreType.CUBE
        && field.type().equals(FieldType.TEXT)) {
      add(
          assignment,
          dialect
              .operators()
              .length(computed.get(value))
              .gt(Sql.number(Limits.DIMENSION_CHARACTERS)),
          value,
          text -> "a dimension holds at most " + Limits.DIMENSION_CHARACTERS + " characters",
          "Shorten it");
    }
  }

  /** Worded as a load would word it. */
  private Fault misfit(StoredField field, @Nullable Object value) {
    return Objects.requireNonNullElseGet(
        values.read(field.name(), value).fault(),
        () -> new Fault(field.name(), "the value does not fit " + field.type(), "Correct it"));
  }

  private void add(
      Assignment assignment,
      Condition condition,
      Column evidence,
      Function<@Nullable Object, String> cause,
      String wayOut) {
    defects.put(
        assignment,
        new Defect(
            ErrorCode.RESULT_DOES_NOT_FIT,
            condition,
            evidence,
            found -> new Fault(assignment.field().name(), cause.apply(found), wayOut)));
  }

  private void findLongKeys() {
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
      add(
          last,
          bytes.gt(Sql.number(Limits.KEY_BYTES)),
          valueOf(last),
          text -> "the key has more than " + Limits.KEY_BYTES + " bytes, which is the limit",
          "Shorten it, or choose another key");
    }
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
