package io.afterimage.internal.console.view;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.Locale;

/** Numbers and lengths of time for people, whatever the machine's locale. */
public final class Wording {
  private Wording() {}

  /** With separators between the thousands, and every decimal place that it has. */
  public static String number(Number value) {
    BigDecimal exact = new BigDecimal(value.toString());
    return String.format(Locale.ROOT, "%,." + Math.max(0, exact.scale()) + "f", exact);
  }

  /** As {@code 1.2M}, for an axis. */
  public static String compact(double value) {
    NumberFormat format =
        NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
    format.setMaximumFractionDigits(2);
    return format.format(value);
  }

  /** As {@code 1 load} or {@code 1,200 loads}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Rounded down, so that only a whole is 100%. */
  public static String percent(long part, long whole) {
    return whole == 0
        ? "–"
        : BigDecimal.valueOf(part)
                .movePointRight(2)
                .divide(BigDecimal.valueOf(whole), 1, RoundingMode.DOWN)
                .stripTrailingZeros()
                .toPlainString()
            + "%";
  }

  /** In the one or two units that matter at its length. */
  public static String duration(Duration length) {
    long millis = Math.max(0, length.toMillis());
    if (millis < 1000) {
      return millis + " ms";
    }
    if (length.toMinutes() == 0) {
      return BigDecimal.valueOf(millis / 100, 1).stripTrailingZeros().toPlainString() + " s";
    }
    if (length.toHours() == 0) {
      return length.toMinutes() + " min" + rest(length.toSecondsPart(), "s");
    }
    return length.toDays() < 2
        ? length.toHours() + " h" + rest(length.toMinutesPart(), "min")
        : count(length.toDays(), "day");
  }

  /** With a capital first letter. */
  public static String capital(Object word) {
    String text = word.toString();
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** At most so many characters, the last of which then shows the cut. */
  public static String cut(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  private static String rest(int count, String unit) {
    return count == 0 ? "" : " " + count + " " + unit;
  }
}
