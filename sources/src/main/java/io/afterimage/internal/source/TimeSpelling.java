package io.afterimage.internal.source;

import io.afterimage.store.FileInput.DateOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date as people write it, perhaps with a time of day.
 *
 * @param date the day if it is read in {@code order}; null for zeros, which stand for no date
 * @param order the order of day and month that it shows, if it shows one
 * @param ambiguous whether the other order gives another date, as in {@code 01/02/2024}
 * @param dotted whether points part it, with which the day customarily comes first
 */
record TimeSpelling(
    @Nullable LocalDate date,
    @Nullable DateOrder order,
    boolean ambiguous,
    boolean dotted,
    @Nullable LocalTime time,
    @Nullable ZoneOffset offset) {

  private static final int LONGEST = 64;
  private static final int MONTHS = 12;
  private static final char NO_GAP = 0;
  private static final String CLOCK =
      "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
          + "(?:[ \u202f]?(?<half>[AP])M)? ?(?:(?<utc>Z|UTC|GMT)|(?<offset>[-+]\\d\\d(?::?\\d\\d)?))?)?";
  private static final Pattern YEAR_LAST =
      form("(?<day>\\d{1,2})(?<gap>[-/.]) ?(?<month>\\d{1,2})\\k<gap> ?(?<year>\\d{4})" + CLOCK);
  private static final List<Pattern> FORMS =
      List.of(
          form("(?<year>\\d{4})(?<gap>[-/.])(?<month>\\d{1,2})\\k<gap>(?<day>\\d{1,2})" + CLOCK),
          YEAR_LAST,
          form(
              "(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"
                  + "(?:[T ]?(?<hour>\\d\\d)(?<minute>\\d\\d)(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?"
                  + "(?<half>)(?:(?<utc>Z)|(?<offset>[-+]\\d{4}))?)?"),
          form(
              "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?[- /]?(?<month>[a-z]{3,9})\\.?,?[- /]?(?<year>\\d{4})"
                  + CLOCK),
          form(
              "(?<month>[a-z]{3,9})\\.?[- ](?<day>\\d{1,2})(?:st|nd|rd|th)?,?[- ](?<year>\\d{4})"
                  + CLOCK));

  /** Null if it is no date, or one that the calendar lacks. */
  static @Nullable TimeSpelling parse(String text) {
    try {
      TimeSpelling padded = padded(text);
      if (padded != null) {
        return padded;
      }
      if (text.length() <= LONGEST) {
        for (Pattern form : FORMS) {
          Matcher parts = form.matcher(text);
          if (parts.matches()) {
            return of(parts, form == YEAR_LAST);
          }
        }
      }
      return null;
    } catch (DateTimeException notInTheCalendar) {
      return null;
    }
  }

  /** The day in a file with this order. */
  @Nullable LocalDate under(DateOrder fileOrder) {
    return date != null && ambiguous && fileOrder != order
        ? LocalDate.of(date.getYear(), date.getDayOfMonth(), date.getMonthValue())
        : date;
  }

  /** The instant that it names on this day; the zone counts only if it has no offset. */
  Instant on(LocalDate day, ZoneId zone) {
    return FieldRule.timestamp(
        day.atTime(time == null ? LocalTime.MIDNIGHT : time), offset == null ? zone : offset);
  }

  /** Whether it says no more than a date does. Spreadsheets add a midnight to those. */
  boolean isWholeDay() {
    return time == null
        || (time.equals(LocalTime.MIDNIGHT) && (offset == null || offset.equals(ZoneOffset.UTC)));
  }

  /** The common cases, without a pattern: 2024-01-31 or 31.01.2024, alone or with 14:30:00. */
  private static @Nullable TimeSpelling padded(String text) {
    int length = text.length();
    boolean utc = length == 20 && text.charAt(19) == 'Z';
    if (length != 10 && length != 19 && !utc) {
      return null;
    }
    char gap = text.charAt(2);
    boolean yearLast = (gap == '.' || gap == '/') && text.charAt(5) == gap;
    if (!yearLast && (text.charAt(4) != '-' || text.charAt(7) != '-')) {
      return null;
    }
    int year = digits(text, yearLast ? 6 : 0, 4);
    int month = digits(text, yearLast ? 3 : 5, 2);
    int day = digits(text, yearLast ? 0 : 8, 2);
    LocalTime time = length == 10 ? null : paddedTime(text);
    if ((year | month | day) < 0 || (time == null && length > 10)) {
      return null;
    }
    return of(year, month, day, yearLast ? gap : NO_GAP, time, utc ? ZoneOffset.UTC : null);
  }

  private static @Nullable LocalTime paddedTime(String text) {
    int hour = digits(text, 11, 2);
    int minute = digits(text, 14, 2);
    int second = digits(text, 17, 2);
    boolean fits =
        (text.charAt(10) == ' ' || text.charAt(10) == 'T')
            && text.charAt(13) == ':'
            && text.charAt(16) == ':'
            && (hour | minute | second) >= 0;
    return fits ? LocalTime.of(hour, minute, second) : null;
  }

  /** Negative if they are not all digits. */
  private static int digits(String text, int start, int count) {
    int number = 0;
    for (int i = start; i < start + count; i++) {
      char c = text.charAt(i);
      if (c < '0' || c > '9') {
        return -1;
      }
      number = number * 10 + (c - '0');
    }
    return number;
  }

  private static TimeSpelling of(Matcher parts, boolean yearLast) {
    int year = number(parts, "year");
    int month = month(parts.group("month"));
    int day = number(parts, "day");
    LocalTime time = parts.group("hour") == null ? null : time(parts);
    String written = parts.group("utc") == null ? parts.group("offset") : "Z";
    ZoneOffset offset = written == null ? null : ZoneOffset.of(written);
    return of(year, month, day, yearLast ? parts.group("gap").charAt(0) : NO_GAP, time, offset);
  }

  /** The gap is that of a date whose year comes last, and whose day and month may be swapped. */
  private static TimeSpelling of(
      int year,
      int month,
      int day,
      char gap,
      @Nullable LocalTime time,
      @Nullable ZoneOffset offset) {
    if (year + month + day == 0 && (time == null || time.equals(LocalTime.MIDNIGHT))) {
      return new TimeSpelling(null, null, false, false, null, null);
    }
    if (gap == NO_GAP || day == month) {
      return new TimeSpelling(LocalDate.of(year, month, day), null, false, false, time, offset);
    }
    boolean dotted = gap == '.';
    return month > MONTHS
        ? new TimeSpelling(
            LocalDate.of(year, day, month), DateOrder.MDY, false, dotted, time, offset)
        : new TimeSpelling(
            LocalDate.of(year, month, day), DateOrder.DMY, day <= MONTHS, dotted, time, offset);
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = Objects.toString(parts.group("half"), "");
    if (!half.isEmpty()) {
      ChronoField.CLOCK_HOUR_OF_AMPM.checkValidValue(hour);
      hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }
    String nanos = (Objects.toString(parts.group("fraction"), "") + "000000000").substring(0, 9);
    return LocalTime.of(
        hour, number(parts, "minute"), number(parts, "second"), Integer.parseInt(nanos));
  }

  private static int month(String written) {
    if (Character.isDigit(written.charAt(0))) {
      return Integer.parseInt(written);
    }
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, written, 0, written.length())) {
        return month.getValue();
      }
    }
    throw new DateTimeException(written + " is no month");
  }

  private static int number(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static Pattern form(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
