package io.afterimage.internal.query;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.Formula;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.MasterData;
import io.afterimage.model.Role;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Converts figures into one currency or unit. They are summed by unit and date, multiplied exactly,
 * summed again, and only then rounded.
 *
 * @param targets the unit to convert to, by the name of each unit field
 * @param date the level that dates each fact; null for the key date
 */
record Exchange(
    Levels levels,
    StoredObject rates,
    Map<String, String> targets,
    @Nullable Level date,
    LocalDate keyDate) {
  /** The conversion that a question asks of these measures, if any. */
  static Optional<Exchange> of(Levels levels, Question question, List<Measure> measures) {
    List<String> units =
        measures.stream().flatMap(measure -> measure.unit().stream()).distinct().toList();
    Map<String, String> targets = new LinkedHashMap<>();
    for (Question.Convert convert : question.all(Question.Convert.class)) {
      targets.put(unitField(convert, units), convert.unit());
    }
    Optional<Level> date =
        question.last(Question.RateDate.class).map(step -> levels.get(step.level()).copy("rate"));
    if (targets.isEmpty()) {
      if (date.isPresent() || question.last(Question.RateStore.class).isPresent()) {
        throw Refusals.cannot("--rates and --rate-date need --convert, to say what to convert to.");
      }
      return Optional.empty();
    }
    if (date.isPresent() && !date.get().type().equals(FieldType.DATE)) {
      throw Refusals.cannot(
          "--rate-date must name a date, and "
              + date.get().name()
              + " is "
              + date.get().type()
              + ".");
    }
    return Optional.of(
        new Exchange(levels, levels.rates(), targets, date.orElse(null), question.keyDate()));
  }

  /** What the sums must be grouped by besides, for {@link #convert}. */
  List<Level> keys() {
    return Stream.concat(targets.keySet().stream().map(this::unit), Stream.ofNullable(date))
        .toList();
  }

  /** Sums by these keys alone. Refused if a sum other than 0 has no rate. */
  Table<?> convert(Table<?> sums, List<Level> by, List<Measure> measures) {
    Dialect dialect = levels.work().dialect();
    Table<?> rated =
        DSL.select(
                Sql.fields(
                    Sql.concat(Level.keys(Sql.concat(by, keys())), Measure.columns(measures)),
                    sums))
            .select(
                targets.keySet().stream()
                    .map(field -> rate(field, sums).as(rateColumn(field).name()))
                    .toList())
            .from(sums)
            .asTable("rated");
    targets.keySet().forEach(field -> refuseMissingRate(field, rated, measures));

    Map<Column, Field<Object>> exact = new LinkedHashMap<>();
    for (Measure measure : measures) {
      Column amount = measure.column();
      Column rate = convertedBy(measure).map(this::rateColumn).orElse(null);
      if (rate == null) {
        exact.put(amount, amount.in(rated));
      } else {
        Formula product = formula(amount.name() + " * " + rate.name(), List.of(amount, rate));
        exact.put(new Column(amount.name(), product.type()), toSql(product, rated));
      }
    }
    List<Column> products = List.copyOf(exact.keySet());
    Table<?> converted =
        DSL.select(Sql.fields(Level.keys(by), rated))
            .select(
                exact.entrySet().stream()
                    .map(each -> each.getValue().as(each.getKey().name()))
                    .toList())
            .select(Measure.ROWS.in(rated))
            .from(rated)
            .asTable("converted");
    Table<?> totals =
        Grouping.sum(
            dialect, converted, Level.keys(by), Sql.concat(products, List.of(Measure.ROWS)));

    List<Field<Object>> rounded =
        measures.stream()
            .map(Measure::column)
            .map(
                column ->
                    dialect
                        .cast(
                            toSql(
                                formula(
                                    "round(" + column.name() + ", " + column.type().scale() + ")",
                                    products),
                                totals),
                            column.type())
                        .as(column.name()))
            .toList();
    return DSL.select(Sql.fields(Level.keys(by), totals))
        .select(rounded)
        .select(Measure.ROWS.in(totals))
        .from(totals)
        .asTable("rounded");
  }

  /** The measure's unit field, if that is converted. */
  Optional<String> convertedBy(Measure measure) {
    return measure.unit().filter(targets::containsKey);
  }

  private static String unitField(Question.Convert convert, List<String> units) {
    String field = convert.unitField();
    if (units.isEmpty()) {
      throw Refusals.cannot(
          "None of these figures has a unit, so there is nothing to convert. Leave out --convert.");
    } else if (field == null && units.size() > 1) {
      throw Refusals.cannot(
          "These figures have their units in "
              + Refusals.list(units)
              + ". Say which to convert, as in --convert "
              + units.get(0)
              + "="
              + convert.unit()
              + ".");
    } else if (field != null && !units.contains(field)) {
      throw Refusals.unknown("None of these figures has its unit in " + field, units);
    }
    return field == null ? units.get(0) : field;
  }

  private Field<Object> rate(String field, Table<?> sums) {
    Dialect dialect = levels.work().dialect();
    FieldType type = rateColumn(field).type();
    Field<Object> from = unit(field).key().in(sums);
    Field<Object> to = Sql.text(Objects.requireNonNull(targets.get(field)));
    Function<Table<?>, Condition> pair =
        rows ->
            column(MasterData.FROM_UNIT, rows)
                .eq(from)
                .and(column(MasterData.TO_UNIT, rows).eq(to));
    Table<?> latest = rates.table(Part.ACTIVE).as("latest");
    Table<?> earlier = rates.table(Part.ACTIVE).as("earlier");
    var since =
        DSL.select(DSL.max(column(MasterData.VALID_FROM, earlier)))
            .from(earlier)
            .where(pair.apply(earlier), column(MasterData.VALID_FROM, earlier).le(day(sums)));
    Field<Object> rate =
        DSL.field(
            DSL.select(column(MasterData.RATE, latest))
                .from(latest)
                .where(pair.apply(latest), column(MasterData.VALID_FROM, latest).eq(since)));
    return DSL.when(from.eq(to), dialect.cast(Sql.number(1), type))
        .otherwise(dialect.cast(rate, type));
  }

  private void refuseMissingRate(String field, Table<?> rated, List<Measure> measures) {
    Level unit = unit(field);
    List<Condition> needed =
        measures.stream()
            .filter(measure -> measure.unit().equals(Optional.of(field)))
            .map(measure -> measure.column().in(rated).ne(Sql.number(0)))
            .toList();
    Column day = new Column("day", FieldType.DATE);
    Select<?> missing =
        DSL.select(unit.key().in(rated), day(rated).as(day.name()))
            .from(rated)
            .where(rateColumn(field).in(rated).isNull(), Sql.any(needed))
            .orderBy(unit.key().in(rated).asc().nullsLast(), day.field().asc())
            .limit(DSL.inline(1));
    levels
        .work()
        .session()
        .first(missing, List.of(unit.type(), day.type()))
        .ifPresent(
            row -> {
              String target = targets.get(field);
              throw new RefusedException(
                  ErrorCode.NOT_FOUND,
                  row.get(0) == null || row.get(1) == null
                      ? "Some facts have no "
                          + (row.get(0) == null || date == null ? field : date.name())
                          + ", so no rate converts them to "
                          + target
                          + ". Correct them, or leave them out with --where."
                      : rates.name()
                          + " has no rate from "
                          + row.get(0)
                          + " to "
                          + target
                          + " on or before "
                          + row.get(1)
                          + ". Load one, or leave those facts out with --where.");
            });
  }

  private Field<Object> day(Table<?> sums) {
    return date == null
        ? levels.work().dialect().literal(keyDate, FieldType.DATE)
        : date.key().in(sums);
  }

  private Level unit(String field) {
    return levels.get(field).copy("from");
  }

  private Column rateColumn(String field) {
    return new Column(
        "rate_" + unit(field).key().name(),
        FieldType.decimal(Limits.DECIMAL_DIGITS, rates.field(MasterData.RATE).type().scale()));
  }

  private Field<Object> column(String field, Table<?> rows) {
    return rates.field(field).column().in(rows);
  }

  private static Formula formula(String text, List<Column> columns) {
    return Formula.parse(
        text,
        columns.stream()
            .map(column -> FieldDefinition.of(column.name(), Role.PLAIN, column.type()))
            .toList());
  }

  private Field<Object> toSql(Formula formula, Table<?> rows) {
    return formula.toSql(
        levels.work().dialect(), name -> DSL.field(DSL.name(rows.getName(), name)));
  }
}
