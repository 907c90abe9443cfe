package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as models and commands spell them: a number and a unit, such as {@code 30d}. */
public final class Durations {
  private static final Pattern SPELLING = Pattern.compile("(\\d{1,9}) ?(ms|[smhdw])");
  private static final List<String> UNITS = List.of("w", "d", "h", "m", "s", "ms");
  private static final long[] MILLIS = {604_800_000, 86_400_000, 3_600_000, 60_000, 1_000, 1};

  private Durations() {}

  /**
   * Reads a duration.
   *
   * @throws ModelException if it is none
   */
  public static Duration parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw new ModelException(
          "'" + text + "' is not a duration. Give a number and ms, s, m, h, d or w, such as 10m");
    }
    return Duration.ofMillis(
        Long.parseLong(parts.group(1)) * MILLIS[UNITS.indexOf(parts.group(2))]);
  }

  /** Spells a duration in the largest unit that divides it, days at most. */
  public static String spell(Duration duration) {
    long millis = duration.toMillis();
    int unit = 1;
    while (millis % MILLIS[unit] != 0) {
      unit++;
    }
    return millis / MILLIS[unit] + UNITS.get(unit);
  }
}
