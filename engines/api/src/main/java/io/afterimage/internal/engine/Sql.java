package io.afterimage.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Short forms for statements over generated tables, whose columns have no Java types. */
public final class Sql {
  private Sql() {}

  /** The table of this name. */
  public static Table<?> table(String name) {
    return DSL.table(DSL.name(name));
  }

  /** A whole number, written into the statement. */
  public static Field<Object> number(long value) {
    return DSL.field(value < 0 ? "(" + value + ")" : Long.toString(value));
  }

  /** A text of our own, written into the statement. */
  public static Field<Object> text(String value) {
    return DSL.inline(value).coerce(Object.class);
  }

  /** 1 where the condition is true, else 0. Not every engine can select a condition. */
  public static Field<Object> flag(Condition condition) {
    return DSL.when(condition, number(1)).otherwise(number(0));
  }

  /** Whether a {@link #flag} is set. */
  public static Condition isSet(Field<Object> flag) {
    return flag.eq(number(1));
  }

  /** Whether the condition is false or unknown. */
  public static Condition isNotTrue(Condition condition) {
    return flag(condition).eq(number(0));
  }

  /** The columns without a table. */
  public static List<Field<Object>> fields(List<Column> columns) {
    return columns.stream().map(Column::field).toList();
  }

  /** The columns in a table. */
  public static List<Field<Object>> fields(List<Column> columns, Table<?> table) {
    return columns.stream().map(column -> column.in(table)).toList();
  }

  /** Whether two tables agree in columns that are never empty and never end in a space. */
  public static Condition sameKey(List<Column> key, Table<?> left, Table<?> right) {
    return DSL.and(key.stream().map(column -> column.in(left).eq(column.in(right))).toList());
  }

  /** Whether any condition holds. For one on each field of a wide store, see {@link AnyOf}. */
  public static Condition any(List<Condition> conditions) {
    return conditions.isEmpty() ? DSL.falseCondition() : DSL.or(conditions);
  }

  /**
   * The same condition, safe to filter an outer join by. Derby takes any comparison with the join's
   * optional side, even through {@code coalesce} or {@code case}, to rule out the unmatched rows.
   */
  public static Condition overOuterJoin(Condition condition) {
    return DSL.condition("{0} or 1 = 0", condition);
  }

  /** One list after the other. */
  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
