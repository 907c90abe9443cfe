package io.afterimage.internal.read;

import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Where the images of a request's n-th changed key stand. Each key gets two record numbers, used or
 * not, so a pair never straddles two packages.
 */
public final class ImageNumbers {
  private static final int KEYS_PER_PACKAGE = Technical.PACKAGE_SIZE / 2;

  private ImageNumbers() {}

  /** The package of the key with this number, counted from 1. */
  public static Field<Object> packageOf(Dialect dialect, Field<Object> number) {
    return dialect.cast(
        dialect.quotient(number.minus(Sql.number(1)), KEYS_PER_PACKAGE).plus(Sql.number(1)),
        FieldType.INTEGER);
  }

  /** The record of that key's first image; an after image has the next. */
  public static Field<Object> recordOf(Field<Object> number) {
    return number
        .minus(Sql.number(1))
        .mod(DSL.inline(KEYS_PER_PACKAGE))
        .times(DSL.inline(2))
        .plus(Sql.number(1));
  }

  static int packageOf(long number) {
    return (int) ((number - 1) / KEYS_PER_PACKAGE) + 1;
  }

  static long recordOf(long number) {
    return (number - 1) % KEYS_PER_PACKAGE * 2 + 1;
  }
}
