package io.afterimage.internal.source;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a workbook's cell format makes of a number.
 *
 * @param digits the width to which it adds leading zeros, as for a postal code; else 0
 */
record NumberFormat(Meaning meaning, int digits) {
  static final NumberFormat GENERAL = new NumberFormat(Meaning.NUMBER, 0);

  /** Quoted and escaped text, padding, and colours, conditions and locales in brackets. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|standard");

  /** A place for a digit in the first section, other than in a fraction of seconds. */
  private static final Pattern DIGIT = Pattern.compile("[^;]*?(?:#|(?<![0.,])0|(?<!s]?)[.,]0)");

  /** What the number stands for. */
  enum Meaning {
    NUMBER,
    DATE,
    CLOCK,
    DURATION
  }

  /** Built-in formats have a number and no code, as each locale shows them in its own way. */
  static NumberFormat of(int id, @Nullable String code) {
    if (code == null) {
      boolean date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
      return date ? new NumberFormat(Meaning.DATE, 0) : GENERAL;
    }
    String bare = DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
    if (bare.contains("[")) {
      return new NumberFormat(Meaning.DURATION, 0);
    }
    // Programs write a unit without quotes, as in 0.00 USD, whose letters then mean no time.
    if (DIGIT.matcher(bare).lookingAt()) {
      return code.matches("0{2,}") ? new NumberFormat(Meaning.NUMBER, code.length()) : GENERAL;
    }
    boolean clock = bare.contains("h") || bare.contains("s");
    if (bare.contains("y") || bare.contains("d") || (bare.contains("m") && !clock)) {
      return new NumberFormat(Meaning.DATE, 0);
    }
    return clock ? new NumberFormat(Meaning.CLOCK, 0) : GENERAL;
  }
}
