package io.afterimage.internal.formula;

import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads literals, and gives one another type only if it has exactly that value there. */
final class Literals {
  /** Derby holds a literal in at most 65,535 bytes. */
  private static final int LONGEST_TEXT = 16_000;

  private static final int LONGEST_NUMBER = 400;
  private static final Pattern DATE = Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "("
              + DATE
              + ")(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)"
              + " ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

  private Literals() {}

  static Term text(String value) {
    if (value.length() > LONGEST_TEXT) {
      throw new Refusal("a text in it has more than " + LONGEST_TEXT + " characters. Shorten it");
    }
    return value.isEmpty()
        ? Term.EMPTY
        : Term.literal(value, FieldType.TEXT, "the text '" + Refusal.excerpt(value) + "'");
  }

  /** A literal such as {@code date '2026-03-31'}, which is never empty. */
  static Term typed(String text, FieldType type) {
    return read(
        text.isEmpty() ? Term.literal(text, FieldType.TEXT, "empty text") : text(text), type);
  }

  static Term truth(boolean value) {
    return Term.literal(value, FieldType.BOOLEAN, "the boolean " + value);
  }

  /** An exact number if it has few enough digits; else a double, if written with an exponent. */
  static Term number(String spelling) {
    if (spelling.length() <= LONGEST_NUMBER) {
      BigDecimal value = new BigDecimal(spelling);
      if (digits(value) <= Limits.DECIMAL_DIGITS) {
        return number(value);
      }
      double nearest = value.doubleValue();
      if (Names.fold(spelling).contains("e") && Double.isFinite(nearest) && nearest != 0) {
        return number(nearest);
      }
    }
    throw new Refusal(
        "the number "
            + Refusal.excerpt(spelling)
            + " has more than "
            + Limits.DECIMAL_DIGITS
            + " digits. Shorten it");
  }

  static Term number(long value) {
    return number(BigDecimal.valueOf(value));
  }

  static Term number(double value) {
    return Term.literal(value, FieldType.DOUBLE, "the double " + value);
  }

  static Term number(BigDecimal value) {
    BigDecimal plain = value.setScale(Math.max(0, value.scale()), RoundingMode.UNNECESSARY);
    Term decimal =
        Term.literal(
            plain,
            FieldType.decimal(digits(plain), plain.scale()),
            "the number " + plain.toPlainString());
    return plain.scale() > 0
        ? decimal
        : fit(decimal, FieldType.INTEGER).or(() -> fit(decimal, FieldType.BIGINT)).orElse(decimal);
  }

  /** The value of a term that is an exact number as written. */
  static Optional<BigDecimal> exactValue(Term term) {
    Object value = term.literal();
    return value != null && term.type().isExactNumber()
        ? Optional.of(new BigDecimal(value.toString()))
        : Optional.empty();
  }

  /** A literal in another type, if it has a value there. Empty for any other term. */
  static Optional<Term> fit(Term term, FieldType type) {
    if (term.isEmpty()) {
      return Optional.of(Term.literal(null, type, term.label()));
    }
    if (term.literal() != null && (term.is(type) || (term.type().isText() && type.isText()))) {
      return Optional.of(term);
    }
    Optional<Object> value =
        term.literal() instanceof String text
            ? read(text, type)
            : exactValue(term).flatMap(number -> convert(number, type));
    return value.map(fitted -> Term.literal(fitted, type, term.label()));
  }

  /** A text literal as a date or timestamp, or a refusal that shows the spelling. */
  static Term read(Term text, FieldType type) {
    String example =
        switch (type.kind()) {
          case DATE -> "a real day as '2026-03-31'";
          case TIMESTAMP ->
              "'2026-03-31 14:30:00' (UTC) or '2026-03-31T14:30:00.123456+02:00', to microseconds at most";
          case BOOLEAN -> "true or false";
          default -> "a number without quotes";
        };
    return fit(text, type)
        .orElseThrow(() -> new Refusal(text.label() + " is no " + type + ". Write " + example));
  }

  private static Optional<Object> read(String text, FieldType type) {
    try {
      return Optional.ofNullable(
          switch (type.kind()) {
            case DATE -> DATE.matcher(text).matches() ? LocalDate.parse(text) : null;
            case TIMESTAMP -> instant(text);
            case BOOLEAN -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
            default -> null;
          });
    } catch (DateTimeException noSuchDay) {
      return Optional.empty();
    }
  }

  private static @Nullable Instant instant(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    Instant instant =
        LocalDate.parse(parts.group(1))
            .atTime(parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2)))
            .toInstant(parts.group(3) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(3)));
    return DATE.matcher(LocalDate.ofInstant(instant, ZoneOffset.UTC).toString()).matches()
        ? instant
        : null;
  }

  private static Optional<Object> convert(BigDecimal number, FieldType type) {
    if (type.equals(FieldType.DOUBLE)) {
      return Optional.of(Double.parseDouble(number.toString()));
    }
    if (!type.isExactNumber()
        || number.abs().compareTo(type.largest()) > 0
        || number.stripTrailingZeros().scale() > type.scale()) {
      return Optional.empty();
    }
    return Optional.of(
        switch (type.kind()) {
          case INTEGER -> Integer.valueOf(number.intValueExact());
          case BIGINT -> Long.valueOf(number.longValueExact());
          default -> number.setScale(type.scale(), RoundingMode.UNNECESSARY);
        });
  }

  private static int digits(BigDecimal value) {
    return Math.max(value.precision() - value.scale(), 0) + Math.max(value.scale(), 0);
  }
}
