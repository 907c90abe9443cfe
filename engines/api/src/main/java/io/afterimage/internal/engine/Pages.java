package io.afterimage.internal.engine;

import com.google.common.collect.AbstractIterator;
import io.afterimage.model.FieldType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order of a number, a page at a time. Unlike a cursor it leaves the session free to
 * write between two rows. The number is each row's first value; rows that share it share a page.
 */
public final class Pages extends AbstractIterator<@Nullable Object[]> {
  private static final int MOST_NUMBERS = 8_192;
  private static final int MOST_WEIGHT = 4 << 20;
  private static final int WEIGHT_OF_A_VALUE = 8;

  private final Session session;
  private final Source source;
  private final Deque<@Nullable Object[]> page = new ArrayDeque<>();
  private long done;

  /** Where the rows come from. */
  public interface Source {
    /** The least number above this one, as a bigint. */
    Select<?> numberAfter(long number);

    /** The rows from one number to another, both included, in order. */
    Select<?> rows(long from, long to);

    /** The types of their values. */
    List<FieldType> types();
  }

  /** The rows whose numbers are above 0. */
  public Pages(Session session, Source source) {
    this.session = session;
    this.source = source;
  }

  /** The rows of a table: their number, and then some values. */
  public static Pages of(
      Session session,
      Table<?> table,
      Column number,
      List<Field<Object>> values,
      List<FieldType> types) {
    Field<Object> order = number.in(table);
    return new Pages(
        session,
        new Source() {
          @Override
          public Select<?> numberAfter(long last) {
            return DSL.select(DSL.min(order)).from(table).where(order.gt(Sql.number(last)));
          }

          @Override
          public Select<?> rows(long from, long to) {
            return DSL.select(order)
                .select(values)
                .from(table)
                .where(order.between(Sql.number(from), Sql.number(to)))
                .orderBy(order);
          }

          @Override
          public List<FieldType> types() {
            return Sql.concat(List.of(number.type()), types);
          }
        });
  }

  /** The rows of a table: their number, and then some columns. */
  public static Pages of(Session session, Table<?> table, Column number, List<Column> columns) {
    return of(
        session,
        table,
        number,
        Sql.fields(columns, table),
        columns.stream().map(Column::type).toList());
  }

  /** The number of a row. */
  public static long numberOf(@Nullable Object[] row) {
    return (Long) Objects.requireNonNull(row[0]);
  }

  /** Roughly what a row takes of the heap. */
  public static long weigh(@Nullable Object[] row) {
    long weight = 0;
    for (Object value : row) {
      weight += WEIGHT_OF_A_VALUE + (value instanceof String text ? text.length() : 0);
    }
    return weight;
  }

  @Override
  protected @Nullable Object @Nullable [] computeNext() {
    if (page.isEmpty()) {
      session.number(source.numberAfter(done)).ifPresent(this::read);
    }
    return page.isEmpty() ? endOfData() : page.remove();
  }

  private void read(long from) {
    long weight = 0;
    try (Cursor cursor =
        session.cursor(source.rows(from, from + MOST_NUMBERS - 1), source.types())) {
      for (@Nullable Object[] row = cursor.next();
          row != null && (weight < MOST_WEIGHT || numberOf(row) == done);
          row = cursor.next()) {
        page.add(row);
        done = numberOf(row);
        weight += weigh(row);
      }
    }
  }
}
