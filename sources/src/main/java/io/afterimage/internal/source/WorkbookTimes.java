package io.afterimage.internal.source;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** A workbook's times as text, to the millisecond, below which they are binary noise. */
final class WorkbookTimes {
  private static final int HALF_A_MILLISECOND = 500_000;

  private WorkbookTimes() {}

  static String clock(LocalTime time) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  /** The day alone at midnight. */
  static String moment(LocalDateTime time) {
    String day = time.toLocalDate().toString();
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? day
        : day + " " + clock(time.toLocalTime());
  }

  static String duration(double days) {
    Duration length = Duration.ofMillis(Math.round(Math.abs(days) * 86_400_000));
    return String.format(
        Locale.ROOT,
        "%s%d:%02d:%02d%s",
        days < 0 ? "-" : "",
        length.toHours(),
        length.toMinutesPart(),
        length.toSecondsPart(),
        WorkbookNumbers.plain(BigDecimal.valueOf(length.toMillisPart(), 3)).substring(1));
  }

  /** Of a cell that holds an ISO date. A day alone, or a time with an offset, stays as it is. */
  static String ofIso(String cell) {
    if (!cell.contains(":")) {
      return cell;
    }
    String nanos = cell.replaceFirst("(\\.\\d{9})\\d+", "$1");
    try {
      return nanos.contains("T")
          ? moment(
              LocalDateTime.parse(nanos)
                  .plusNanos(HALF_A_MILLISECOND)
                  .truncatedTo(ChronoUnit.MILLIS))
          : clock(
              LocalTime.parse(nanos).plusNanos(HALF_A_MILLISECOND).truncatedTo(ChronoUnit.MILLIS));
    } catch (DateTimeException leftToTheField) {
      return cell;
    }
  }
}
