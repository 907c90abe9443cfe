package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.Aggregate;
import io.afterimage.model.CalendarPart;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * An aggregate: a table like the facts, with a column for each of its levels in place of the
 * dimensions.
 */
public final class AggregateTable implements Summary {
  private final Star star;
  private final int index;

  AggregateTable(Star star, int index) {
    this.star = star;
    this.index = index;
  }

  /** Its name and levels. */
  public Aggregate definition() {
    return star.work().store().definition().aggregates().get(index);
  }

  /** It goes by number, since the cube's name and its own could be too long together. */
  @Override
  public Table<?> table() {
    return Sql.table(star.work().store().name() + "_aggregate" + (index + 1));
  }

  /**
   * The column of one of its levels. A whole dimension is a SID. A calendar part is a number, NULL
   * for no date: 2026 for a year, 20261 for a quarter and 202603 for a month.
   */
  public Column column(Aggregate.Level level) {
    return level.part() == null
        ? star.sidColumn(dimension(level))
        : new Column("_" + level.dimension() + "_" + level.part(), FieldType.INTEGER);
  }

  @Override
  public List<Column> columns() {
    return Sql.concat(keys(), star.measures());
  }

  @Override
  public Select<?> rowsFor(Condition wanted) {
    Table<?> facts = star.facts();
    Table<?> joined = facts;
    Set<String> dates = new HashSet<>();
    List<Field<Object>> values = new ArrayList<>();
    for (Aggregate.Level level : definition().levels()) {
      StoredField dimension = dimension(level);
      CalendarPart part = level.part();
      Field<Object> sid = star.sidColumn(dimension).in(facts);
      Table<?> sids = star.sidsOf(dimension);
      if (part != null && dates.add(dimension.name())) {
        joined = joined.leftJoin(sids).on(Star.SID.in(sids).eq(sid));
      }
      values.add(
          (part == null
                  ? sid
                  : period(star.work().dialect(), part, star.valueColumn(dimension).in(sids)))
              .as(column(level).name()));
    }
    Table<?> rows =
        DSL.select(values)
            .select(Technical.REQUEST.in(facts))
            .select(Sql.fields(star.measures(), facts))
            .from(joined)
            .where(wanted)
            .asTable("levels");
    return DSL.select(Sql.fields(keys(), rows))
        .select(
            star.measures().stream()
                .map(measure -> star.sum(measure, rows).as(measure.name()))
                .toList())
        .from(rows)
        .groupBy(Sql.fields(keys(), rows));
  }

  @Override
  public String title() {
    return "the aggregate " + definition().name();
  }

  private List<Column> keys() {
    return Sql.concat(
        definition().levels().stream().map(this::column).toList(), List.of(Technical.REQUEST));
  }

  private StoredField dimension(Aggregate.Level level) {
    return star.work().store().field(level.dimension());
  }

  /** The number of the period that holds a date, as in a {@link #column}. */
  public static Field<Object> period(Dialect dialect, CalendarPart part, Field<Object> date) {
    Field<Object> year =
        dialect.cast(dialect.operators().datePart("year", date), FieldType.INTEGER);
    Field<Object> month =
        dialect.cast(dialect.operators().datePart("month", date), FieldType.INTEGER);
    return switch (part) {
      case YEAR -> year;
      case QUARTER ->
          DSL.field("({0} * 10 + {1})", year, dialect.quotient(month.plus(Sql.number(2)), 3));
      case MONTH -> DSL.field("({0} * 100 + {1})", year, month);
    };
  }
}
