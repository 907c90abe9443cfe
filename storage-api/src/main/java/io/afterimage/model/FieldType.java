package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a field can hold.
 *
 * @param kind the family of the type
 * @param size the characters of a code or the digits of a decimal, else 0
 * @param scale the decimal places of a decimal, else 0
 */
public record FieldType(Kind kind, int size, int scale) {
  /** Free text, kept as sent. */
  public static final FieldType TEXT = new FieldType(Kind.TEXT, 0, 0);

  /** A whole number of 32 bits. */
  public static final FieldType INTEGER = new FieldType(Kind.INTEGER, 0, 0);

  /** A whole number of 64 bits. */
  public static final FieldType BIGINT = new FieldType(Kind.BIGINT, 0, 0);

  /** A finite binary floating-point number, for plain fields only. */
  public static final FieldType DOUBLE = new FieldType(Kind.DOUBLE, 0, 0);

  /** True or false. */
  public static final FieldType BOOLEAN = new FieldType(Kind.BOOLEAN, 0, 0);

  /** A day in the years 1 to 9999. */
  public static final FieldType DATE = new FieldType(Kind.DATE, 0, 0);

  /** An instant in the years 1 to 9999, in microseconds. */
  public static final FieldType TIMESTAMP = new FieldType(Kind.TIMESTAMP, 0, 0);

  private static final Pattern SPELLING =
      Pattern.compile("([a-z]+)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?");

  /** The families of types, each with the class of its values. */
  public enum Kind {
    /** {@code text(n)}: trimmed, and of limited length. */
    CODE(String.class),
    TEXT(String.class),
    INTEGER(Integer.class),
    BIGINT(Long.class),
    /** Values carry exactly the scale of the type. */
    DECIMAL(BigDecimal.class),
    DOUBLE(Double.class),
    BOOLEAN(Boolean.class),
    DATE(LocalDate.class),
    TIMESTAMP(Instant.class);

    private final Class<?> valueClass;

    Kind(Class<?> valueClass) {
      this.valueClass = valueClass;
    }

    /** The class in which values are read. */
    public Class<?> valueClass() {
      return valueClass;
    }
  }

  /** Refuses sizes that no engine could hold. */
  public FieldType {
    if (kind == Kind.CODE) {
      if (size < 1 || size > Limits.VALUE_CHARACTERS || scale != 0) {
        throw new ModelException(
            "text("
                + size
                + ") is not a type: choose a length from 1 to "
                + Limits.VALUE_CHARACTERS);
      }
    } else if (kind == Kind.DECIMAL) {
      if (size < 1 || size > Limits.DECIMAL_DIGITS || scale < 0 || scale > size) {
        throw new ModelException(
            "decimal("
                + size
                + ","
                + scale
                + ") is not a type: choose a precision from 1 to "
                + Limits.DECIMAL_DIGITS
                + " and a scale from 0 to the precision");
      }
    } else if (size != 0 || scale != 0) {
      throw new ModelException(Names.fold(kind.name()) + " takes no size");
    }
  }

  /** A code of at most this many characters, with spaces at both ends dropped. */
  public static FieldType text(int length) {
    return new FieldType(Kind.CODE, length, 0);
  }

  /** An exact number of {@code precision} digits, {@code scale} of them after the point. */
  public static FieldType decimal(int precision, int scale) {
    return new FieldType(Kind.DECIMAL, precision, scale);
  }

  /**
   * Reads a type as {@link #toString} and the model file spell it.
   *
   * @throws ModelException if it is none
   */
  public static FieldType parse(String spelling) {
    Matcher parts = SPELLING.matcher(Names.fold(spelling.strip()));
    if (parts.matches()) {
      String name = parts.group(1);
      String size = parts.group(2);
      String scale = parts.group(3);
      if (size == null) {
        for (FieldType type : List.of(TEXT, INTEGER, BIGINT, DOUBLE, BOOLEAN, DATE, TIMESTAMP)) {
          if (type.toString().equals(name)) {
            return type;
          }
        }
      } else if (name.equals("decimal")) {
        return decimal(Integer.parseInt(size), scale == null ? 0 : Integer.parseInt(scale));
      } else if (name.equals("text") && scale == null) {
        return text(Integer.parseInt(size));
      }
    }
    throw new ModelException(
        "'"
            + spelling
            + "' is not a type: choose text, text(n), integer, bigint, decimal(p,s), double, boolean, date or timestamp");
  }

  /** Whether this is a code or free text. */
  public boolean isText() {
    return kind == Kind.CODE || kind == Kind.TEXT;
  }

  /** Whether this is integer, bigint or decimal: the types of figures. */
  public boolean isExactNumber() {
    return kind == Kind.INTEGER || kind == Kind.BIGINT || kind == Kind.DECIMAL;
  }

  /** The largest value of an exact number. A figure's smallest is its negation. */
  public BigDecimal largest() {
    return switch (kind) {
      case INTEGER -> BigDecimal.valueOf(Integer.MAX_VALUE);
      case BIGINT -> BigDecimal.valueOf(Long.MAX_VALUE);
      case DECIMAL -> new BigDecimal(BigInteger.TEN.pow(size).subtract(BigInteger.ONE), scale);
      default -> throw new IllegalStateException(this + " is not an exact number");
    };
  }

  @Override
  public String toString() {
    return switch (kind) {
      case CODE -> "text(" + size + ")";
      case DECIMAL -> "decimal(" + size + "," + scale + ")";
      default -> Names.fold(kind.name());
    };
  }
}
