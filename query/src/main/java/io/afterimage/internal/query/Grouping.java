package io.afterimage.internal.query;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The one way in which a statement sums. */
final class Grouping {
  private Grouping() {}

  /** The keys of some rows, with the exact sums of further columns; 0 where there is no value. */
  static Table<?> sum(Dialect dialect, Table<?> rows, List<Column> keys, List<Column> summed) {
    List<Field<Object>> sums =
        summed.stream()
            .map(
                column ->
                    DSL.coalesce(
                            dialect.cast(
                                dialect.sum(column.in(rows), column.type()), column.type()),
                            dialect.cast(Sql.number(0), column.type()))
                        .as(column.name()))
            .toList();
    return by(rows, keys, sums).asTable("sums");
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
