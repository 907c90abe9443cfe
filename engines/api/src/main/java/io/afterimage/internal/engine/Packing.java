package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;

/**
 * Values as plain longs: unscaled digits, days or microseconds since 1970, a double's bits, 0 or 1.
 */
public final class Packing {
  private static final int DIGITS_IN_LONG = 18;

  private Packing() {}

  /** Whether every value of a type can be packed: all but texts and wide decimals. */
  public static boolean fits(FieldType type) {
    return !type.isText() && type.size() <= DIGITS_IN_LONG;
  }

  static long pack(Object value, FieldType type) {
    return switch (type.kind()) {
      case INTEGER -> (Integer) value;
      case BIGINT -> (Long) value;
      case DECIMAL -> ((BigDecimal) value).scaleByPowerOfTen(type.scale()).longValueExact();
      case DATE -> ((LocalDate) value).toEpochDay();
      case DOUBLE -> Double.doubleToRawLongBits((Double) value);
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      default -> Micros.of((Instant) value);
    };
  }

  static Object unpack(long number, FieldType type) {
    return switch (type.kind()) {
      case INTEGER -> Integer.valueOf((int) number);
      case BIGINT -> Long.valueOf(number);
      case DECIMAL -> BigDecimal.valueOf(number, type.scale());
      case DATE -> LocalDate.ofEpochDay(number);
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(number));
      case BOOLEAN -> Boolean.valueOf(number != 0);
      default -> Micros.toInstant(number);
    };
  }
}
