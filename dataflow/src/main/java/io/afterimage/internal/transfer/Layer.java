package io.afterimage.internal.transfer;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.JoinType;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A query in the making. Each layer can name what the one below computes, so a rule's expression is
 * written once, however often it is used.
 */
record Layer(Table<?> table, List<Column> columns, int depth) {
  Layer(Table<?> table, List<Column> columns) {
    this(table, List.copyOf(new LinkedHashSet<>(columns)), 0);
  }

  /** A column with room for text that does not fit its type. */
  static Column roomFor(Column column) {
    return column.type().isText() ? new Column(column.name(), FieldType.TEXT) : column;
  }

  /** Whether it has a column of this name. */
  boolean has(Column column) {
    return columns.stream().anyMatch(own -> own.name().equals(column.name()));
  }

  /** Its own column of the same name, whose type cleansing may have widened. */
  Column named(Column column) {
    return columns.stream()
        .filter(own -> own.name().equals(column.name()))
        .findFirst()
        .orElseThrow();
  }

  /** The column of a name that this layer has. */
  Field<Object> get(Column column) {
    return column.in(table);
  }

  /** A layer with these columns besides, or in the place of those of the same name. */
  Layer with(Map<Column, Field<Object>> values) {
    return values.isEmpty() ? this : select(columns, values, DSL.noCondition());
  }

  /** A layer of the rows that meet a condition, with some of the columns and some values. */
  Layer select(List<Column> kept, Map<Column, Field<Object>> values, Condition condition) {
    Set<String> replaced = values.keySet().stream().map(Column::name).collect(Collectors.toSet());
    Map<Column, Field<Object>> all = new LinkedHashMap<>();
    kept.stream()
        .filter(column -> !replaced.contains(column.name()))
        .forEach(column -> all.put(column, get(column)));
    all.putAll(values);
    Table<?> next =
        DSL.select(
                all.entrySet().stream()
                    .map(value -> value.getValue().as(value.getKey().name()))
                    .toList())
            .from(table)
            .where(condition)
            .asTable("_layer" + (depth + 1));
    return new Layer(next, List.copyOf(all.keySet()), depth + 1);
  }

  /** A layer whose rows are numbered from 1, in no order. */
  Layer numbered(Column number) {
    return with(Map.of(number, DSL.rowNumber().over().coerce(Object.class)));
  }

  /** A layer with the columns of a table that has one row for each of these rows. */
  Layer join(Table<?> other, List<Column> key, List<Column> added) {
    return join(JoinType.JOIN, other, key, added);
  }

  /** The same if the table may lack a row. */
  Layer leftJoin(Table<?> other, List<Column> key, List<Column> added) {
    return join(JoinType.LEFT_OUTER_JOIN, other, key, added);
  }

  /** These rows, and those of a layer that has the same columns. */
  Layer unionAll(Layer other) {
    int below = Math.max(depth, other.depth);
    Select<Record> both =
        DSL.select(Sql.fields(columns, table))
            .from(table)
            .unionAll(DSL.select(Sql.fields(columns, other.table)).from(other.table));
    return new Layer(both.asTable("_layer" + (below + 1)), columns, below + 1);
  }

  private Layer join(JoinType type, Table<?> other, List<Column> key, List<Column> added) {
    Table<?> next =
        DSL.select(Sql.fields(columns, table))
            .select(Sql.fields(added, other))
            .from(table.join(other, type).on(Sql.sameKey(key, table, other)))
            .asTable("_layer" + (depth + 1));
    return new Layer(next, Sql.concat(columns, added), depth + 1);
  }

  /** The same rows, which an engine that would repeat their expressions computes only once. */
  Layer apart(Dialect dialect) {
    return new Layer(dialect.apart(query()).asTable("_layer" + (depth + 1)), columns, depth + 1);
  }

  /** A copy in a scratch table, of rows that have a {@link Packages#NUMBER}. */
  Layer staged(Session session) {
    Table<?> copy = session.scratch(columns);
    session.insert(copy, columns, query());
    session.indexScratch(copy, List.of(Packages.NUMBER));
    return new Layer(copy, columns);
  }

  /** All rows and columns. */
  Select<?> query() {
    return DSL.select(Sql.fields(columns, table)).from(table);
  }
}
