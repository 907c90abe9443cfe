package io.afterimage.internal.source;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it.
 *
 * @param value what it is if {@code mark} is the decimal mark
 * @param mark the decimal mark that it shows or implies, or {@link #NO_MARK}
 * @param ambiguous whether that mark could as well separate thousands, as in {@code 1,234}
 */
record NumberSpelling(BigDecimal value, char mark, boolean ambiguous) {
  static final char NO_MARK = 0;

  private static final int LONGEST = 400;
  private static final int LONG_DIGITS = 18;
  private static final String GAPS = " '\u2019\u00a0\u2009\u202f";
  private static final Pattern POINTED = grammar('.', ',');
  private static final Pattern COMMAED = grammar(',', '.');

  /** Null if it is no number. */
  static @Nullable NumberSpelling parse(String text) {
    NumberSpelling plain = plain(text);
    if (plain != null || text.length() > LONGEST) {
      return plain;
    }
    String signed = signFirst(text);
    BigDecimal pointed = read(POINTED, signed);
    BigDecimal commaed = read(COMMAED, signed);
    if (pointed == null) {
      return commaed == null ? null : new NumberSpelling(commaed, ',', false);
    }
    if (commaed == null) {
      return new NumberSpelling(pointed, '.', false);
    }
    if (text.indexOf(',') >= 0) {
      return new NumberSpelling(commaed, ',', true);
    }
    boolean marked = text.indexOf('.') >= 0;
    return new NumberSpelling(pointed, marked ? '.' : NO_MARK, marked);
  }

  /** A number that a program wrote, with a point and no groups. */
  static BigDecimal exact(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException outOfRange) {
      throw new Misfit(
          Misfit.quoted(text) + " is not a finite number", "Send a number, or an empty value");
    }
  }

  /** The value in a file with this decimal mark. */
  BigDecimal under(char decimalMark) {
    return ambiguous && decimalMark != mark ? value.movePointRight(3) : value;
  }

  /** Whether a lone mark between these digits could separate thousands. */
  static boolean couldGroup(int firstDigit, int digitsBefore, int digitsAfter) {
    return digitsAfter == 3 && digitsBefore >= 1 && digitsBefore <= 3 && firstDigit != '0';
  }

  /** The common case, without a pattern: a minus, digits and a decimal mark. */
  private static @Nullable NumberSpelling plain(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = text.length();
    if (end == start || end - start > LONG_DIGITS) {
      return null;
    }
    long digits = 0;
    int point = -1;
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = digits * 10 + (c - '0');
      } else if ((c == '.' || c == ',') && point < 0 && i < end - 1) {
        point = i;
      } else {
        return null;
      }
    }
    int places = point < 0 ? 0 : end - point - 1;
    return new NumberSpelling(
        BigDecimal.valueOf(start == 0 ? digits : -digits, places),
        point < 0 ? NO_MARK : text.charAt(point),
        couldGroup(text.charAt(start), point - start, places));
  }

  /** Accountants write (7.25), SAP 7.25- and typesetters a true minus sign. */
  private static String signFirst(String text) {
    if (text.startsWith("(") && text.endsWith(")")) {
      return "-" + text.substring(1, text.length() - 1);
    }
    String ascii = text.replace('\u2212', '-');
    return ascii.endsWith("-") ? "-" + ascii.substring(0, ascii.length() - 1) : ascii;
  }

  private static @Nullable BigDecimal read(Pattern grammar, String text) {
    Matcher parts = grammar.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String gap = parts.group("gap");
    String whole = gap == null ? parts.group("whole") : parts.group("whole").replace(gap, "");
    return new BigDecimal(
        parts.group("sign")
            + whole
            + "."
            + Objects.toString(parts.group("places"), "")
            + Objects.toString(parts.group("exponent"), ""));
  }

  /** Groups have three digits, or two before the last as in India. */
  private static Pattern grammar(char mark, char grouping) {
    String grouped =
        "[1-9]\\d{0,2}(?<gap>["
            + grouping
            + GAPS
            + "])(?:(?:\\d{3}\\k<gap>)*"
            + (grouping == ',' ? "|(?<=\\b\\d{1,2},)(?:\\d{2},)+" : "")
            + ")\\d{3}";
    return Pattern.compile(
        "(?<sign>[-+]?)(?=[.,]?\\d)(?<whole>\\d*|"
            + grouped
            + ")(?:["
            + mark
            + "](?<places>\\d*))?(?<exponent>(?<!["
            + grouping
            + "]\\d{3})[eE][-+]?\\d{1,4})?");
  }
}
