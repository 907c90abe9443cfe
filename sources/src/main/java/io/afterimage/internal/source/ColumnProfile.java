package io.afterimage.internal.source;

import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What the values of one column have in common, and the type that holds them all. */
final class ColumnProfile {
  private static final int LONG_DIGITS = 18;
  private static final int SPARE_DIGITS = 3;
  private static final int FEWEST_PLACES = 2;
  private static final int SPARE_PLACES = 6;

  /** Fractions that differ by this many places were measured or computed, and not rounded. */
  private static final int MEASURED_SPREAD = 3;

  private static final Pattern PLAIN_WHOLE = Pattern.compile("0|-?[1-9]\\d*");

  /** Numbers that are surely codes: 007, (030), +4930123, +49.301.234, 12E3. */
  private static final Pattern CODE =
      Pattern.compile("[-+(]?0\\d.*|\\+\\d+((\\.\\d+){2,})?|\\d+[eE]\\d+");

  private final boolean key;
  private final Set<Character> shownMarks = new HashSet<>();
  private final Set<Character> ambiguousMarks = new HashSet<>();
  private final DigitGroups groups = new DigitGroups();
  private boolean filled;
  private boolean truths = true;
  private boolean numbers = true;
  private boolean times = true;
  private boolean clocks;
  private boolean ambiguousDates;
  private int wholeDigits;
  private int places;
  private int shortestFraction = Integer.MAX_VALUE;

  ColumnProfile(boolean key) {
    this.key = key;
  }

  void add(String cell, CellKind kind) {
    String text = kind == CellKind.UNROUNDED ? WorkbookNumbers.shown(cell) : cell.strip();
    if (text.isEmpty() || kind == CellKind.ERROR) {
      return;
    }
    filled = true;
    truths = truths && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    numbers = numbers && addNumber(text, kind.isNumber());
    times = times && addTime(text);
  }

  boolean isFilled() {
    return filled;
  }

  /** Whether some value has two readings, unless the type is text. */
  boolean isAmbiguous() {
    return (isNumeric() && !ambiguousMarks.isEmpty()) || (times && ambiguousDates);
  }

  /** The decimal marks that its numbers show beyond doubt. */
  Set<Character> shownMarks() {
    return isNumeric() ? shownMarks : Set.of();
  }

  /** The type, given the decimal marks that the files are known to use. */
  FieldType type(Set<Character> decimalMarks) {
    if (!filled) {
      return FieldType.TEXT;
    }
    if (truths) {
      return FieldType.BOOLEAN;
    }
    if (isNumeric()) {
      boolean onlyGrouped =
          !decimalMarks.isEmpty() && Collections.disjoint(decimalMarks, ambiguousMarks);
      return numberType(ambiguousMarks.isEmpty() || onlyGrouped ? places : Math.max(places, 3));
    }
    if (times) {
      return clocks ? FieldType.TIMESTAMP : FieldType.DATE;
    }
    return FieldType.TEXT;
  }

  private boolean isNumeric() {
    return numbers && (places > 0 || !groups.couldBeCodes());
  }

  private FieldType numberType(int scale) {
    if (scale == 0) {
      return wholeDigits <= LONG_DIGITS ? FieldType.BIGINT : FieldType.TEXT;
    }
    if (wholeDigits + scale > Limits.DECIMAL_DIGITS) {
      return FieldType.TEXT;
    }
    if (scale - shortestFraction >= MEASURED_SPREAD) {
      int free = Limits.DECIMAL_DIGITS - wholeDigits - scale;
      int spare =
          Math.max(0, Math.min(Math.min(SPARE_PLACES, (free + 1) / 2), free - SPARE_DIGITS));
      return FieldType.decimal(Limits.DECIMAL_DIGITS, scale + spare);
    }
    int roomyScale = Math.min(Math.max(scale, FEWEST_PLACES), Limits.DECIMAL_DIGITS - wholeDigits);
    boolean small = wholeDigits + SPARE_DIGITS + roomyScale <= LONG_DIGITS;
    return FieldType.decimal(small ? LONG_DIGITS : Limits.DECIMAL_DIGITS, roomyScale);
  }

  private boolean addNumber(String text, boolean exact) {
    NumberSpelling number = NumberSpelling.parse(text);
    // As numbers, the keys 1.1 and 1.10 would be one.
    if (number == null
        || (!exact && CODE.matcher(text).matches())
        || (key && !PLAIN_WHOLE.matcher(text).matches())) {
      return false;
    }
    if (!exact) {
      groups.add(text, number);
    }
    BigDecimal value = number.value();
    int digits = value.precision() - value.scale();
    if (!exact && number.ambiguous()) {
      ambiguousMarks.add(number.mark());
      digits += 3;
    } else {
      places = Math.max(places, value.scale());
      if (!exact && number.mark() != NumberSpelling.NO_MARK) {
        shownMarks.add(number.mark());
      }
    }
    if (value.scale() > 0) {
      shortestFraction = Math.min(shortestFraction, value.scale());
    }
    wholeDigits = Math.max(wholeDigits, digits);
    return true;
  }

  private boolean addTime(String text) {
    TimeSpelling time = TimeSpelling.parse(text);
    // Digits alone may be a date, but are as likely a number or a code.
    if (time == null || text.chars().allMatch(c -> Character.isDigit(c) || c == ',')) {
      return false;
    }
    clocks |= time.time() != null;
    ambiguousDates |= time.ambiguous();
    try {
      if (time.date() != null) {
        time.on(time.date(), ZoneOffset.UTC);
      }
      return true;
    } catch (Misfit doesNotFit) {
      return false;
    }
  }
}
