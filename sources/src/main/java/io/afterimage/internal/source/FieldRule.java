package io.afterimage.internal.source;

import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.FieldType.Kind;
import io.afterimage.model.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one field can hold. Each method gives a value as it is stored, or throws {@link Misfit}. */
final class FieldRule {
  private static final int LAST_YEAR = 9999;
  private static final Instant FIRST_INSTANT = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59.999999Z");

  /** A double gives back any number of so many digits, within its range. */
  static final int DOUBLE_DIGITS = 15;

  private static final int INTEGER_DIGITS = 10;

  /** No double has a digit this far from the point. */
  private static final int FARTHEST_PLACE = 1_100;

  private final FieldDefinition field;
  private final FieldType type;
  private final boolean key;
  private final boolean dimension;

  FieldRule(FieldDefinition field, boolean key) {
    this(field, key, false);
  }

  FieldRule(FieldDefinition field, boolean key, boolean dimension) {
    this.field = field;
    this.type = field.type();
    this.key = key;
    this.dimension = dimension;
  }

  FieldDefinition field() {
    return field;
  }

  Kind kind() {
    return type.kind();
  }

  /** Whether it is part of the key or of the semantic key. */
  boolean isKey() {
    return key;
  }

  boolean trims() {
    return key || dimension || type.kind() == Kind.CODE;
  }

  @Nullable String text(String sent) {
    checkText(sent);
    String text = trims() ? trim(sent) : sent;
    if (text.isEmpty()) {
      return null;
    }
    if (type.kind() != Kind.CODE) {
      return text;
    }
    if (field.conversion() == Conversion.UPPER) {
      text = text.toUpperCase(Locale.ROOT);
    }
    int length = text.codePointCount(0, text.length());
    if (length > type.size()) {
      throw new Misfit(
          Misfit.quoted(text)
              + " has "
              + length
              + " characters, but "
              + type
              + " holds "
              + type.size(),
          orDeclare("text(" + length + ")"));
    }
    if (field.conversion() == Conversion.ALPHA
        && text.chars().allMatch(c -> c >= '0' && c <= '9')) {
      return "0".repeat(type.size() - length) + text;
    }
    return text;
  }

  Object number(long value) {
    if (type.kind() == Kind.BIGINT && value != Long.MIN_VALUE) {
      return value;
    }
    if (type.kind() == Kind.INTEGER && value >= -Integer.MAX_VALUE && value <= Integer.MAX_VALUE) {
      return (int) value;
    }
    return number(BigDecimal.valueOf(value));
  }

  Object number(BigDecimal value) {
    if (type.kind() == Kind.DOUBLE) {
      return nearestDouble(value);
    }
    BigDecimal scaled = value.scale() == type.scale() ? value : rescale(value);
    if (type.kind() == Kind.DECIMAL) {
      if (scaled.precision() > type.size()) {
        throw tooLarge(value);
      }
      return scaled;
    }
    if (scaled.precision() < INTEGER_DIGITS) {
      return number(scaled.longValue());
    }
    BigInteger whole = scaled.toBigInteger();
    int bits = type.kind() == Kind.INTEGER ? Integer.SIZE : Long.SIZE;
    if (whole.bitLength() >= bits) {
      throw tooLarge(value);
    }
    if (field.isFigure() && whole.negate().bitLength() >= bits) {
      throw new Misfit(
          value + " cannot be negated in " + type + ", and a before image negates every figure",
          orDeclare(widerWhole()));
    }
    if (type.kind() == Kind.INTEGER) {
      return whole.intValue();
    }
    return whole.longValue();
  }

  Object number(double value) {
    if (!Double.isFinite(value)) {
      throw new Misfit(value + " is not a finite number", "Send a number, or an empty value");
    }
    // Adding zero turns -0.0 into 0.0.
    return type.kind() == Kind.DOUBLE ? value + 0.0 : number(shortestDecimal(value));
  }

  static LocalDate date(LocalDate date) {
    if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
      throw outsideTheYears(date);
    }
    return date;
  }

  static Instant timestamp(Instant instant) {
    if (instant.isBefore(FIRST_INSTANT) || instant.isAfter(LAST_INSTANT)) {
      throw outsideTheYears(instant);
    }
    if (instant.getNano() % 1_000 != 0) {
      throw new Misfit(
          instant + " is finer than the microseconds that a timestamp holds",
          "Cut it to six decimal places");
    }
    return instant;
  }

  static Instant timestamp(LocalDateTime local, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw new Misfit(
          local
              + (offsets.isEmpty() ? " does not occur" : " occurs twice")
              + " in "
              + zone
              + ", where the clocks change then",
          "Give the value its offset, or name a fixed offset with --zone");
    }
    return timestamp(local.toInstant(offsets.get(0)));
  }

  /** Drops spaces, and no other white space, at both ends. */
  static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && text.charAt(start) == ' ') {
      start++;
    }
    while (start < end && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(start, end);
  }

  static Misfit tooLong() {
    return new Misfit(
        "the value has more than " + Limits.VALUE_CHARACTERS + " characters, which is the limit",
        "Shorten it, or look for a quote that is never closed");
  }

  private static void checkText(String text) {
    if (text.length() > Limits.VALUE_CHARACTERS) {
      throw tooLong();
    }
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == 0) {
        throw new Misfit(Misfit.quoted(text) + " holds a NUL character", "Remove it");
      }
      if (Character.isSurrogate(c) && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new Misfit(
            Misfit.quoted(text) + " holds half of a surrogate pair", "Send whole characters");
      }
    }
  }

  /** Sizes are compared first, because scaling 1E+999999999 would fill the heap. */
  private BigDecimal rescale(BigDecimal value) {
    if (value.signum() == 0) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (wholeDigits(value) > Limits.DECIMAL_DIGITS) {
      throw tooLarge(value);
    }
    BigDecimal shortest = value.scale() > type.scale() ? value.stripTrailingZeros() : value;
    int places = shortest.scale();
    if (places <= type.scale()) {
      return shortest.setScale(type.scale());
    }
    long room =
        Math.min(
            type.kind() == Kind.DECIMAL ? type.size() - type.scale() : type.largest().precision(),
            Math.max(0, Limits.DECIMAL_DIGITS - places));
    throw new Misfit(
        shown(value)
            + " has "
            + places
            + (places == 1 ? " decimal place" : " decimal places")
            + ", but "
            + type
            + " holds "
            + (type.scale() == 0 ? "none" : type.scale()),
        orDeclareDecimal(Math.max(room, wholeDigits(value)), places));
  }

  /** Takes the nearest double only if it agrees with every digit that was written. */
  private Double nearestDouble(BigDecimal value) {
    if (value.signum() == 0) {
      return 0.0;
    }
    double nearest =
        Math.abs(wholeDigits(value)) > FARTHEST_PLACE ? 0 : Double.parseDouble(value.toString());
    if (nearest == 0 || Double.isInfinite(nearest)) {
      throw new Misfit(shown(value) + " is outside the range of a double", orDeclare("text"));
    }
    if (value.precision() > DOUBLE_DIGITS || Math.abs(nearest) < Double.MIN_NORMAL) {
      BigDecimal error = new BigDecimal(nearest).subtract(value).abs();
      if (error.compareTo(value.stripTrailingZeros().ulp()) >= 0
          && BigDecimal.valueOf(nearest).compareTo(value) != 0) {
        throw new Misfit(
            shown(value) + " has more digits than a double holds",
            orDeclareDecimal(Math.max(0, wholeDigits(value)), Math.max(0, value.scale())));
      }
    }
    return nearest;
  }

  /** Before Java 19, {@code Double.toString} sometimes gives more digits than are needed. */
  private static BigDecimal shortestDecimal(double value) {
    BigDecimal printed = BigDecimal.valueOf(value);
    for (int digits = DOUBLE_DIGITS; digits < printed.precision(); digits++) {
      BigDecimal shorter = printed.round(new MathContext(digits));
      if (Double.parseDouble(shorter.toString()) == value) {
        return shorter;
      }
    }
    return printed;
  }

  private Misfit tooLarge(BigDecimal value) {
    return new Misfit(
        shown(value)
            + " is too large for "
            + type
            + ", which ends at "
            + type.largest().toPlainString(),
        type.kind() == Kind.DECIMAL || wholeDigits(value) > 18
            ? orDeclareDecimal(wholeDigits(value), type.scale())
            : orDeclare(widerWhole()));
  }

  private String widerWhole() {
    return type.kind() == Kind.INTEGER ? "bigint" : "decimal(" + Limits.DECIMAL_DIGITS + ",0)";
  }

  private String orDeclareDecimal(long wholeDigits, int places) {
    return wholeDigits + places > Limits.DECIMAL_DIGITS
        ? "Correct the value: a decimal holds at most " + Limits.DECIMAL_DIGITS + " digits"
        : orDeclare("decimal(" + (wholeDigits + places) + "," + places + ")");
  }

  private String orDeclare(String wider) {
    return "Correct the value, or declare "
        + field.name()
        + " as "
        + wider
        + " and apply the model again";
  }

  private static long wholeDigits(BigDecimal value) {
    return (long) value.precision() - value.scale();
  }

  private static String shown(BigDecimal value) {
    boolean brief = Math.abs((long) value.scale()) <= Limits.DECIMAL_DIGITS;
    return Misfit.shown(brief ? value.toPlainString() : value.toString());
  }

  private static Misfit outsideTheYears(Object value) {
    return new Misfit(value + " is outside the years 1 to " + LAST_YEAR, "Correct the value");
  }
}
