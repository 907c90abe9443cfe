package io.afterimage.internal.query;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.Clause;
import io.afterimage.model.CalendarPart;
import io.afterimage.model.FieldType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Sums with stock figures, where the query groups or filters by their date. That date then stands
 * for the days of a calendar, and each group takes all movements up to the last day that it
 * selects. Movements with no date make a period of their own, after all others.
 */
final class Balances {
  private static final int MOST_DAYS = 100_000;
  private static final Field<Object> UNDATED = Sql.number(Integer.MAX_VALUE);
  private static final Column PLACE = new Column("place", FieldType.INTEGER);
  private static final Column FIRST = new Column("first_place", FieldType.INTEGER);
  private static final Column LAST = new Column("last_place", FieldType.INTEGER);

  private final Levels levels;
  private final Dialect dialect;
  private final Facts facts;
  private final String date;
  private final List<Level> periods;
  private final List<Clause> onPeriods = new ArrayList<>();
  private final List<Clause> onMovements = new ArrayList<>();

  /** The shortest period that the query names: it need not tell movements apart any further. */
  private final Level grain;

  private Balances(
      Levels levels,
      Facts facts,
      String date,
      List<Level> by,
      List<Clause> clauses,
      List<Level> named) {
    this.levels = levels;
    this.dialect = levels.work().dialect();
    this.facts = facts;
    this.date = date;
    this.periods = by.stream().filter(level -> level.root().equals(date)).toList();
    for (Clause clause : clauses) {
      List<String> others =
          clause.fields().stream().filter(name -> !levels.get(name).root().equals(date)).toList();
      if (!others.isEmpty() && others.size() < clause.fields().size()) {
        throw Refusals.cannot(
            "A condition on "
                + date
                + " selects the periods of a stock figure, so it cannot depend on "
                + others.get(0)
                + ". Join the two conditions with and.");
      }
      (others.size() < clause.fields().size() ? onPeriods : onMovements).add(clause);
    }
    for (Level level : named) {
      if (!level.name().equals(date) && level.partOfField().isEmpty()) {
        throw Refusals.cannot(
            level.name()
                + " is no period of a stock figure. Use "
                + date
                + " or its year, quarter or month.");
      }
    }
    this.grain =
        Collections.max(
                named,
                Comparator.comparingInt(
                    level ->
                        level.partOfField().map(CalendarPart::ordinal).orElse(Integer.MAX_VALUE)))
            .copy("grain");
  }

  /** Absent if the query names no stock figure's date, since plain sums are then the balances. */
  static Optional<Balances> of(
      Levels levels, Facts facts, List<Measure> measures, List<Level> by, List<Clause> clauses) {
    List<String> dates =
        measures.stream().flatMap(measure -> measure.stock().stream()).distinct().toList();
    List<Level> named =
        Stream.concat(
                by.stream(),
                clauses.stream().flatMap(clause -> clause.fields().stream()).map(levels::get))
            .filter(level -> dates.contains(level.root()))
            .toList();
    if (named.isEmpty()) {
      return Optional.empty();
    }
    if (dates.size() > 1) {
      throw Refusals.cannot(
          "These stock figures run along different dates: "
              + Refusals.list(dates)
              + ". Query them one date at a time.");
    }
    return Optional.of(new Balances(levels, facts, dates.get(0), by, clauses, named));
  }

  /**
   * As {@link Facts#sums}. A measure that is no stock has only the movements of its own periods.
   */
  Table<?> sums(List<Level> keys, List<Measure> measures) {
    Table<?> selected = selectedPeriods(measures);
    List<Level> others = keys.stream().filter(level -> !periods.contains(level)).toList();
    Table<?> moved =
        facts.sums(Sql.concat(others, List.of(grain)), measures, onMovements, onPeriods);
    Field<Object> place = place(grain.key().in(moved));
    List<Field<Object>> values =
        Sql.concat(
            Sql.fields(Level.keys(periods), selected), Sql.fields(Level.keys(others), moved));
    for (Measure measure : measures) {
      Field<Object> sum = measure.column().in(moved);
      values.add(
          measure.stock().isPresent()
              ? sum
              : DSL.when(place.ge(FIRST.in(selected)), sum).as(measure.column().name()));
    }
    Table<?> carried =
        DSL.select(values)
            .select(Measure.ROWS.in(moved))
            .from(selected.join(moved).on(place.le(LAST.in(selected))))
            .asTable("carried");
    return Grouping.sum(dialect, carried, Level.keys(keys), Measure.columns(measures));
  }

  /** Each period of the result, with the first and the last place that is selected in it. */
  private Table<?> selectedPeriods(List<Measure> measures) {
    Joins joins = new Joins(levels, new Source.Plain(calendar(measures)));
    Table<?> days = joins.select(periods, Map.of(PLACE, place(joins.key(grain))), onPeriods);
    return Grouping.by(
            days,
            Level.keys(periods),
            List.of(
                DSL.min(PLACE.in(days)).as(FIRST.name()), DSL.max(PLACE.in(days)).as(LAST.name())))
        .asTable("periods");
  }

  /** From the cube's first movement to its last, or to the last period that a condition names. */
  private Table<?> calendar(List<Measure> measures) {
    Table<?> moved = facts.sums(List.of(grain), measures, List.of(), List.of());
    Field<Object> key = grain.key().in(moved);
    FieldType type = grain.key().type();
    List<@Nullable Object> span =
        levels
            .work()
            .session()
            .first(
                DSL.select(
                        DSL.min(key),
                        DSL.max(key),
                        dialect.cast(DSL.max(Sql.flag(key.isNull())), FieldType.INTEGER))
                    .from(moved)
                    .where(Measure.holdsAnything(measures, moved)),
                List.of(type, type, FieldType.INTEGER))
            .orElseThrow();
    long first = 0;
    long days = 0;
    if (span.get(0) != null) {
      first = lastDay(Objects.requireNonNull(span.get(0))).toEpochDay();
      LocalDate last =
          namedDays()
              .reduce(
                  lastDay(Objects.requireNonNull(span.get(1))),
                  (one, other) -> one.isAfter(other) ? one : other);
      days = last.toEpochDay() - first + 1;
      if (days > MOST_DAYS) {
        throw Refusals.cannot(
            "The balances would run from "
                + LocalDate.ofEpochDay(first)
                + " to "
                + last
                + ", and the limit is "
                + MOST_DAYS
                + " days. Correct the stray date, in the condition or in "
                + date
                + ".");
      }
    }
    int count = (int) days + (Integer.valueOf(1).equals(span.get(2)) ? 1 : 0);
    Table<?> series = Series.of(count).asTable("series");
    Field<Object> number = Series.NUMBER.in(series);
    Field<Object> day =
        DSL.when(
            number.lt(Sql.number(days)),
            dialect.operators().dateOfEpochDay(number.plus(Sql.number(first))));
    return DSL.select(day.as(levels.work().store().field(date).column().name()))
        .from(series)
        .where(number.lt(Sql.number(count)))
        .asTable("calendar");
  }

  private Stream<LocalDate> namedDays() {
    return onPeriods.stream()
        .flatMap(
            clause ->
                clause.fields().stream().flatMap(name -> clause.literalsBeside(name).stream()))
        .flatMap(
            literal ->
                literal instanceof LocalDate day
                    ? Stream.of(day)
                    : Periods.lastDay(literal).stream());
  }

  private LocalDate lastDay(Object grainKey) {
    return grain
        .partOfField()
        .map(part -> Periods.lastDay(part, (Integer) grainKey))
        .orElseGet(() -> (LocalDate) grainKey);
  }

  /** A number that rises with time. */
  private Field<Object> place(Field<Object> grainKey) {
    return DSL.coalesce(
        grain.partOfField().isPresent() ? grainKey : dialect.operators().epochDay(grainKey),
        UNDATED);
  }
}
