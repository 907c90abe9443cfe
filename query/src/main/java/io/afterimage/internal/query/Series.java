package io.afterimage.internal.query;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The whole numbers from 0 as a table, in a form that every engine has. */
final class Series {
  static final Column NUMBER = new Column("n", FieldType.INTEGER);

  private static final int BASE = 10;

  private Series() {}

  /** So many numbers, and at least one. */
  static Select<?> of(int count) {
    if (count <= BASE) {
      Select<Record1<Object>> numbers = DSL.select(Sql.number(0).as(NUMBER.name()));
      for (int number = 1; number < count; number++) {
        numbers = numbers.unionAll(DSL.select(Sql.number(number).as(NUMBER.name())));
      }
      return numbers;
    }
    Table<?> tens = of((count + BASE - 1) / BASE).asTable("tens");
    Table<?> ones = of(BASE).asTable("ones");
    Field<Object> number = NUMBER.in(tens).times(DSL.inline(BASE)).plus(NUMBER.in(ones));
    return DSL.select(number.as(NUMBER.name()))
        .from(tens, ones)
        .where(number.lt(Sql.number(count)));
  }
}
