package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** How one engine spells what jOOQ does not spell for it. The defaults are standard SQL. */
public interface Dialect {

  /** The jOOQ dialect that renders its statements. */
  SQLDialect family();

  /** How it computes conditions and formulas. */
  Operators operators();

  /** The type in a cast. */
  default String typeName(FieldType type) {
    return switch (type.kind()) {
      case CODE, TEXT -> "varchar";
      case DOUBLE -> "double precision";
      default -> type.toString();
    };
  }

  /** The type in a column's definition. */
  default String columnType(FieldType type) {
    return typeName(type);
  }

  /** What follows the type in the definition of a column that is not to be compressed. */
  default String uncompressed() {
    return "";
  }

  /** A value known to fit, as this type. */
  default Field<Object> cast(Field<?> value, FieldType type) {
    return DSL.field("cast({0} as " + typeName(type) + ")", value);
  }

  /** A value in the class of its type, written into the statement. */
  default Field<Object> literal(@Nullable Object value, FieldType type) {
    if (value == null) {
      return cast(DSL.field("null"), type);
    }
    if (value instanceof String text) {
      return Sql.text(text);
    }
    return cast(Sql.text(spell(value)), type);
  }

  /** A value as every engine reads it from text. */
  static String spell(Object value) {
    if (value instanceof Instant instant) {
      return instant.toString().replace('T', ' ').replace("Z", "");
    }
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  /** Whether two values differ, with NULL as a value like any other. Never unknown. */
  default Condition differs(Field<Object> left, Field<Object> right, FieldType type) {
    return DSL.condition("{0} is distinct from {1}", left, right);
  }

  /** What to sort by, so that text sorts by code point. */
  default Field<Object> sortKey(Field<Object> value, FieldType type) {
    return value;
  }

  /** The sort keys of columns in a table. */
  default List<Field<Object>> sortKeys(List<Column> columns, Table<?> table) {
    return columns.stream().map(column -> sortKey(column.in(table), column.type())).toList();
  }

  /** The aggregate sum of exact numbers. It does not overflow, and may exceed their type. */
  default Field<Object> sum(Field<Object> value, FieldType type) {
    return DSL.aggregate("sum", Object.class, value);
  }

  /** Whether a number, and its negation, lie within the range of an exact type. */
  default Condition isInRange(Field<Object> number, FieldType type) {
    return number.between(literal(type.largest().negate(), type), literal(type.largest(), type));
  }

  /** The whole part of a division of non-negative whole numbers. */
  default Field<Object> quotient(Field<Object> dividend, long divisor) {
    return dividend.div(DSL.inline(divisor));
  }

  /** The keys of a table, and after them their number in key order, counted from 1. */
  default Select<?> numberKeys(Table<?> rows, List<Column> key, Column number) {
    return DSL.select(Sql.fields(key, rows))
        .select(DSL.rowNumber().over().orderBy(sortKeys(key, rows)).as(number.name()))
        .from(rows);
  }

  /** The same query, kept apart from the one that selects from it. */
  default Select<?> apart(Select<?> query) {
    return query;
  }

  /** Deletes the rows whose key is among those of another table that meet a condition. */
  default Query deleteMatching(
      Table<?> target, Table<?> source, List<Column> key, Condition condition) {
    return DSL.deleteFrom(target)
        .whereExists(
            DSL.selectOne().from(source).where(Sql.sameKey(key, target, source)).and(condition));
  }

  /** The query that draws a sequence's next value. */
  default String nextValue(String sequence) {
    return "select nextval('" + sequence + "')";
  }

  /** How it hands over and takes in whole tables. */
  Bulk bulk();

  /** What a column store can do besides. It needs no index, and gets none. */
  default Optional<Columnar> columnar() {
    return Optional.empty();
  }
}
