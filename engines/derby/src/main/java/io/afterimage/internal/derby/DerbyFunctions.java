package io.afterimage.internal.derby;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.base.Utf8;
import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Micros;
import io.afterimage.internal.engine.Operators;
import io.afterimage.model.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * What Derby lacks of {@link Operators}, as Java methods that it calls. Decimals and dates travel
 * as text: a parameter has one fixed scale, and {@code java.sql.Date} has the machine's zone.
 *
 * <p>Databases refer to these methods by name, so a changed signature needs a new name.
 */
public final class DerbyFunctions {
  private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

  private DerbyFunctions() {}

  /** See {@link Operators#divide}. */
  public static @Nullable String divide(String dividend, String divisor) {
    BigDecimal by = number(divisor);
    return by.signum() == 0
        ? null
        : number(dividend)
            .divide(by, Operators.QUOTIENT_SCALE, RoundingMode.HALF_UP)
            .toPlainString();
  }

  /** See {@link Operators#remainder}. */
  public static @Nullable String remainder(String dividend, String divisor) {
    BigDecimal by = number(divisor);
    return by.signum() == 0 ? null : number(dividend).remainder(by).toPlainString();
  }

  /** See {@link Operators#round}. */
  public static String round(String number, int places) {
    return number(number).setScale(places, RoundingMode.HALF_UP).toPlainString();
  }

  /** See {@link Operators#floor}. */
  public static String floor(String number) {
    return number(number).setScale(0, RoundingMode.FLOOR).toPlainString();
  }

  /** See {@link Operators#roundDouble}. */
  public static String roundDouble(double number, int places) {
    return round(new BigDecimal(number, DOUBLE_DIGITS).toString(), places);
  }

  /** Moves the surrogates above all other units, and ends the text below the padding space. */
  public static String comparable(String text) {
    StringBuilder key = new StringBuilder(text.length() + 1);
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      int shift = Character.isSurrogate(unit) ? 0x2000 : -0x800;
      key.append(unit < Character.MIN_SURROGATE ? unit : (char) (unit + shift));
    }
    return key.append('\0').toString();
  }

  /** See {@link Operators#like}. Only the latest {@code %} is ever tried again. */
  public static boolean like(String text, String pattern) {
    int inText = 0;
    int inPattern = 0;
    int retryText = 0;
    int retryPattern = -1;
    while (inText < text.length()) {
      int wanted = inPattern < pattern.length() ? pattern.codePointAt(inPattern) : -1;
      int literal = wanted == Operators.LIKE_ESCAPE ? inPattern + 1 : inPattern;
      int found = text.codePointAt(inText);
      if (wanted == '%') {
        retryPattern = ++inPattern;
        retryText = inText;
      } else if (wanted == '_' || (wanted >= 0 && pattern.codePointAt(literal) == found)) {
        inText += Character.charCount(found);
        inPattern = pattern.offsetByCodePoints(literal, 1);
      } else if (retryPattern >= 0) {
        retryText = text.offsetByCodePoints(retryText, 1);
        inText = retryText;
        inPattern = retryPattern;
      } else {
        return false;
      }
    }
    return pattern.substring(inPattern).chars().allMatch(rest -> rest == '%');
  }

  /** See {@link Operators#matches}. */
  public static boolean matches(String text, String regex) {
    return Patterns.COMPILED.getUnchecked(regex).matches(text);
  }

  /** See {@link Operators#strip}. */
  public static @Nullable String strip(String text, String characters) {
    return result(CharMatcher.anyOf(characters).trimFrom(text));
  }

  /** See {@link Operators#changeCase}. */
  public static String changeCase(String text, String letterCase) {
    return LetterCase.valueOf(letterCase).apply(text);
  }

  /** See {@link Operators#trimStart}. */
  public static @Nullable String trimStart(String text) {
    return result(CharMatcher.is(' ').trimLeadingFrom(text));
  }

  /** See {@link Operators#trimEnd}. */
  public static @Nullable String trimEnd(String text) {
    return result(CharMatcher.is(' ').trimTrailingFrom(text));
  }

  /** See {@link Operators#length}. */
  public static int length(@Nullable String text) {
    return text == null ? 0 : text.codePointCount(0, text.length());
  }

  /** See {@link Operators#substring}. */
  public static @Nullable String substring(String text, int start, int count) {
    int[] kept = text.codePoints().skip(start - 1L).limit(count).toArray();
    return result(new String(kept, 0, kept.length));
  }

  /** See {@link Operators#right}. */
  public static @Nullable String right(String text, int count) {
    return substring(text, Math.max(1, length(text) - count + 1), count);
  }

  /** See {@link Operators#position}. */
  public static int position(@Nullable String part, @Nullable String text) {
    if (part == null || text == null) {
      return 0;
    }
    int index = text.indexOf(part);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  /** See {@link Operators#replace}. */
  public static @Nullable String replace(
      @Nullable String text, @Nullable String part, @Nullable String by) {
    return text == null || part == null
        ? text
        : result(text.replace(part, Strings.nullToEmpty(by)));
  }

  /** See {@link Operators#concat}. */
  public static @Nullable String concat(@Nullable String first, @Nullable String second) {
    return result(Strings.nullToEmpty(first) + Strings.nullToEmpty(second));
  }

  /** See {@link Operators#padDigits}. */
  public static String padDigits(String text, int length) {
    return CharMatcher.inRange('0', '9').matchesAllOf(text)
        ? Strings.padStart(text, length, '0')
        : text;
  }

  /** See {@link Operators#bytes}. */
  public static int bytes(String text) {
    return Utf8.encodedLength(text);
  }

  /** See {@link Operators#epochDay}. */
  public static int epochDay(String date) {
    return (int) LocalDate.parse(date).toEpochDay();
  }

  /** See {@link Operators#dateOfEpochDay}. */
  public static String dateOfEpochDay(int days) {
    return LocalDate.ofEpochDay(days).toString();
  }

  /** See {@link Operators#dateOf}. */
  public static String dateOf(long micros) {
    return LocalDate.ofInstant(Micros.toInstant(micros), ZoneOffset.UTC).toString();
  }

  private static BigDecimal number(String padded) {
    return new BigDecimal(padded.trim());
  }

  /** Derby would cut a longer text short in silence. */
  private static @Nullable String result(String text) {
    if (text.length() > Limits.VALUE_CHARACTERS) {
      throw new IllegalArgumentException(
          "a formula made a text of more than " + Limits.VALUE_CHARACTERS + " characters");
    }
    return text.isEmpty() ? null : text;
  }
}
