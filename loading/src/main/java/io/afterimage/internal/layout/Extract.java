package io.afterimage.internal.layout;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Rows that belong in a table on any engine, free of the shortcuts of this one.
 *
 * @param values one for each column of the table
 * @param inPlace whether each is one row of that table, so that a stretch of it selects some
 */
public record Extract(List<Field<Object>> values, Table<?> from, Condition where, boolean inPlace) {
  /** The rows of a table as they are. */
  public static Extract of(Table<?> table, List<Column> columns) {
    return new Extract(Sql.fields(columns, table), table, DSL.noCondition(), true);
  }

  /** The same rows with another value in one column. */
  public Extract with(int column, Field<Object> value) {
    List<Field<Object>> next = new ArrayList<>(values);
    next.set(column, value);
    return new Extract(next, from, where, inPlace);
  }

  /** Those of them that meet a condition. */
  public Extract and(Condition condition) {
    return new Extract(values, from, where.and(condition), inPlace);
  }

  /** The query, with the names of the table's columns. */
  public Select<?> select(List<Column> columns) {
    return DSL.select(
            IntStream.range(0, columns.size())
                .mapToObj(i -> values.get(i).as(columns.get(i).name()))
                .toList())
        .from(from)
        .where(where);
  }
}
