package io.afterimage.internal.derby;

import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Micros;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** How Derby spells things. */
final class DerbyDialect implements Dialect {
  static final DerbyDialect INSTANCE = new DerbyDialect();

  private static final int LONGEST_VARCHAR = 32_672;

  @Override
  public SQLDialect family() {
    return SQLDialect.DERBY;
  }

  @Override
  public Operators operators() {
    return DerbyOperators.INSTANCE;
  }

  @Override
  public String typeName(FieldType type) {
    return switch (type.kind()) {
      // Derby counts UTF-16 units, of which a character may take two.
      case CODE -> "varchar(" + Math.min(2 * type.size(), LONGEST_VARCHAR) + ")";
      case TEXT -> "varchar(" + LONGEST_VARCHAR + ")";
      // As microseconds: its own type moves a timestamp that falls in a clock change.
      case TIMESTAMP -> "bigint";
      default -> Dialect.super.typeName(type);
    };
  }

  @Override
  public Field<Object> literal(@Nullable Object value, FieldType type) {
    if (value instanceof Double number) {
      return DSL.field("(" + (number.toString().contains("E") ? number : number + "E0") + ")");
    }
    if (value instanceof String text) {
      return cast(Sql.text(text), FieldType.TEXT);
    }
    // A cast from text would pass through a double, or through the machine's calendar.
    if (value instanceof Instant instant) {
      return cast(Sql.number(Micros.of(instant)), type);
    }
    if (value instanceof Number) {
      return cast(DSL.field(Dialect.spell(value)), type);
    }
    return value instanceof LocalDate day
        ? DSL.field("date({0})", literal(day.toString(), FieldType.TEXT))
        : Dialect.super.literal(value, type);
  }

  /** Derby's comparison ignores trailing spaces, which only free text can have. */
  @Override
  public Condition differs(Field<Object> left, Field<Object> right, FieldType type) {
    String sameLength = type.equals(FieldType.TEXT) ? " and length({0}) = length({1})" : "";
    return Sql.overOuterJoin(
        DSL.condition(
            "case when {0} = {1}"
                + sameLength
                + " then 0 when {0} is null and {1} is null then 0 else 1 end = 1",
            left,
            right));
  }

  /** Derby pads the shorter text with spaces, so "a" would sort after "a" and a tab. */
  @Override
  public Field<Object> sortKey(Field<Object> value, FieldType type) {
    return type.isText()
        ? cast(DSL.field("{0} || {1}", value, Sql.text("\0")), FieldType.TEXT)
        : value;
  }

  @Override
  public Field<Object> sum(Field<Object> value, FieldType type) {
    return Dialect.super.sum(
        cast(value, FieldType.decimal(Limits.DECIMAL_DIGITS, type.scale())), type);
  }

  /** Derby has only the window without an order, but keeps the order of a subquery. */
  @Override
  public Select<?> numberKeys(Table<?> rows, List<Column> key, Column number) {
    Table<?> sorted =
        DSL.select(Sql.fields(key, rows)).from(rows).orderBy(sortKeys(key, rows)).asTable("sorted");
    return DSL.select(Sql.fields(key, sorted))
        .select(DSL.rowNumber().over().as(number.name()))
        .from(sorted);
  }

  @Override
  public Select<?> apart(Select<?> query) {
    return query.$offset(DSL.inline(0));
  }

  /** A delete with a subquery would scan the whole target. */
  @Override
  public Query deleteMatching(
      Table<?> target, Table<?> source, List<Column> key, Condition condition) {
    return DSL.query(
        "merge into {0} using {1} on {2} when matched and {3} then delete",
        target, source, Sql.sameKey(key, target, source), condition);
  }

  @Override
  public String nextValue(String sequence) {
    return "values next value for " + sequence;
  }

  @Override
  public Bulk bulk() {
    return () ->
        "select q.sequencename, syscs_util.syscs_peek_at_sequence(s.schemaname, q.sequencename)"
            + " from sys.syssequences q join sys.sysschemas s on s.schemaid = q.schemaid"
            + " where s.schemaname = current schema";
  }
}
