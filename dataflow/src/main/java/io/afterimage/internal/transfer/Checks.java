package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.CheckRule;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.internal.source.TextValues;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** A transfer's checks as SQL, over records that have been cleansed and have passed the filter. */
final class Checks {
  private static final Column CHECKED = new Column("_checked", FieldType.INTEGER);

  private final Session session;
  private final Mapping mapping;
  private final Layer flagged;

  /** How many records there are, and how they fared. */
  record Tally(long records, List<PassRates.Count> counts) {}

  /** Puts the records for which a condition holds to the checks. */
  Checks(Session session, Mapping mapping, Layer records, Function<Layer, Condition> isChecked) {
    this.session = session;
    this.mapping = mapping;
    this.flagged = mapping.checks().isEmpty() ? records : flag(records, isChecked);
  }

  /** The fields of the source that a transfer's checks read, besides some others. */
  static List<StoredField> reads(Mapping mapping, List<StoredField> others) {
    return mapping.source().fields().stream()
        .filter(
            field ->
                others.contains(field)
                    || mapping.checks().stream()
                        .anyMatch(check -> check.reads().contains(field.name())))
        .toList();
  }

  /** The records, with the {@link #columns}. */
  Layer flagged() {
    return flagged;
  }

  /** What a later layer must have for its {@link #defects}. */
  List<Column> columns() {
    return demanded()
        .flatMap(check -> Stream.of(flagOf(check), evidenceOf(check)))
        .distinct()
        .toList();
  }

  /** One for each check that does more than warn. */
  List<Defect> defects(Layer records) {
    return demanded().map(check -> defect(check, records)).toList();
  }

  /** Counts the records, and those that fail each check. */
  Tally count() {
    List<CheckRule> checks = mapping.checks();
    List<Field<?>> tallies = new ArrayList<>(List.of(DSL.count()));
    if (!checks.isEmpty()) {
      Stream.concat(Stream.of(CHECKED), checks.stream().map(Checks::flagOf))
          .forEach(
              flag ->
                  tallies.add(DSL.count(DSL.when(Sql.isSet(flagged.get(flag)), Sql.number(1)))));
    }
    List<Long> counts =
        session
            .first(
                DSL.select(
                        tallies.stream()
                            .map(one -> session.dialect().cast(one, FieldType.BIGINT))
                            .toList())
                    .from(flagged.table()),
                Collections.nCopies(tallies.size(), FieldType.BIGINT))
            .orElseThrow()
            .stream()
            .map(Long.class::cast)
            .toList();
    return new Tally(
        counts.get(0),
        IntStream.range(0, checks.size())
            .mapToObj(
                i ->
                    new PassRates.Count(
                        checks.get(i).check().name(), counts.get(1), counts.get(i + 2)))
            .toList());
  }

  /** Counts, and refuses the first record that fails a check that does more than warn. */
  List<PassRates.Count> demand() {
    if (mapping.checks().isEmpty()) {
      return List.of();
    }
    List<PassRates.Count> counts = count().counts();
    Defect.refuseFirst(
        session,
        new Origin(mapping),
        flagged,
        demanded()
            .filter(check -> counts.get(mapping.checks().indexOf(check)).failed() > 0)
            .map(check -> defect(check, flagged))
            .toList());
    return counts;
  }

  private Layer flag(Layer records, Function<Layer, Condition> isChecked) {
    Dialect dialect = session.dialect();
    Map<CheckRule, RuleSql> lookups = new LinkedHashMap<>();
    for (CheckRule check : mapping.checks()) {
      if (check.test() instanceof CheckRule.Finds finds) {
        // Its columns are named after a field that the target cannot have.
        StoredField named =
            new StoredField(-1 - lookups.size(), finds.lookup().field().definition());
        lookups.put(check, new RuleSql.LookedUp(dialect, mapping.source(), named, finds.lookup()));
      }
    }
    Layer arguments =
        records.with(RuleSql.gather(lookups.values(), rule -> rule.arguments(records)));
    Layer found =
        arguments.with(RuleSql.gather(lookups.values(), rule -> rule.findings(arguments)));
    Condition checked = isChecked.apply(found);
    Map<Column, Field<Object>> flags = new LinkedHashMap<>();
    flags.put(CHECKED, Sql.flag(checked));
    for (CheckRule check : mapping.checks()) {
      Condition fails;
      if (check.test() instanceof CheckRule.Holds holds) {
        fails =
            holds
                .failure()
                .apply(dialect, name -> found.get(mapping.source().field(name).column()));
      } else {
        RuleSql lookup = Objects.requireNonNull(lookups.get(check));
        fails = lookup.value(found).isNull();
        for (Column argument : lookup.arguments(records).keySet()) {
          fails = fails.and(found.get(argument).isNotNull());
        }
      }
      flags.put(flagOf(check), Sql.flag(checked.and(fails)));
    }
    return found.select(records.columns(), flags, DSL.noCondition()).apart(dialect);
  }

  private Defect defect(CheckRule check, Layer records) {
    String field = check.reads().size() == 1 ? check.reads().get(0) : null;
    return new Defect(
        ErrorCode.BAD_RECORD,
        Sql.isSet(records.get(flagOf(check))),
        evidenceOf(check),
        value ->
            new Fault(
                field,
                "%s fails the check %s (%s)"
                    .formatted(
                        field == null
                            ? "the record"
                            : value == null
                                ? "the empty value"
                                : TextValues.quoted(TextValues.spell(value)),
                        check.check().name(),
                        check.check().demand()),
                mapping.derives()
                    ? "Correct it in " + mapping.source().name() + ", or change the check"
                    : "Correct the record, or give the transfer an error stack with errors: N"));
  }

  private Stream<CheckRule> demanded() {
    return mapping.checks().stream().filter(check -> !check.check().warns());
  }

  private Column evidenceOf(CheckRule check) {
    return check.reads().size() == 1
        ? mapping.source().field(check.reads().get(0)).column()
        : flagOf(check);
  }

  private static Column flagOf(CheckRule check) {
    return new Column("_fails_" + check.check().name(), FieldType.INTEGER);
  }
}
