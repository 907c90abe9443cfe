package io.afterimage.internal.query;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The one way in which a statement sums. */
final class Grouping {
  private Grouping() {}

  /** The keys of some rows, with the exact sums of further columns; 0 where there is no value. */
  static Table<?> sum(Dialect dialect, Table<?> rows, List<Column> keys, List<Column> summed) {
    return sums(
        rows,
        keys,
        summed,
        column ->
            DSL.coalesce(total(dialect, rows, column), dialect.cast(Sql.number(0), column.type())));
  }

  /** The same where every group has a value, which leaves the engine less to plan. */
  static Table<?> sumFilled(
      Dialect dialect, Table<?> rows, List<Column> keys, List<Column> summed) {
    return sums(rows, keys, summed, column -> total(dialect, rows, column));
  }

  private static Table<?> sums(
      Table<?> rows, List<Column> keys, List<Column> summed, Function<Column, Field<Object>> sum) {
    return by(
            rows, keys, summed.stream().map(column -> sum.apply(column).as(column.name())).toList())
        .asTable("sums");
  }

  private static Field<Object> total(Dialect dialect, Table<?> rows, Column column) {
    return dialect.cast(dialect.sum(column.in(rows), column.type()), column.type());
  }

  /** The keys of some rows, with aggregates over each group. */
  static Select<?> by(Table<?> rows, List<Column> keys, List<Field<Object>> aggregates) {
    List<Field<?>> groups = new ArrayList<>(Sql.fields(keys, rows));
    // Derby ignores trailing spaces, which only free text can have.
    keys.stream()
        .filter(key -> key.type().equals(FieldType.TEXT))
        .forEach(key -> groups.add(DSL.field("length({0})", key.in(rows))));
    var select = DSL.select(Sql.fields(keys, rows)).select(aggregates).from(rows);
    return keys.isEmpty() ? select : select.groupBy(groups);
  }
}
