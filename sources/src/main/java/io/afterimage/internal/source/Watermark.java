package io.afterimage.internal.source;

import io.afterimage.model.DatabaseOrigin.Rising;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far a rising column has been read. Both values are numbers, dates or times of one class.
 *
 * @param floor where the next run starts: the window below the highest value, and never lower than
 *     before
 */
public record Watermark(Object floor, Object highest) {
  /** Reads what {@link #toString} gives. */
  public static Watermark parse(String text) {
    String[] parts = text.split(" ", -1);
    return new Watermark(value(parts[0]), value(parts[1]));
  }

  /** The mark after a run that found this highest value. */
  static Watermark after(@Nullable Watermark before, Object highest, Rising rising) {
    Object floor = lowered(highest, rising);
    return before == null
        ? new Watermark(floor, highest)
        : new Watermark(higher(floor, before.floor), higher(highest, before.highest));
  }

  /** Whether a run that starts from this mark can meet a row that had this value. */
  public boolean reaches(Object value) {
    return compare(value, floor) >= 0;
  }

  /** Whether the run that left this mark may have had a row with this value. */
  public boolean covers(Object value) {
    return compare(value, highest) <= 0;
  }

  @Override
  public String toString() {
    return floor + " " + highest;
  }

  private static Object lowered(Object value, Rising rising) {
    if (value instanceof BigDecimal number) {
      return number.subtract(Objects.requireNonNull(rising.steps()));
    }
    Duration window = Objects.requireNonNullElse(rising.time(), Duration.ZERO);
    if (value instanceof LocalDate date) {
      return date.atStartOfDay().minus(window).toLocalDate();
    }
    return ((Temporal) value).minus(window);
  }

  private static Object higher(Object one, Object other) {
    return compare(one, other) >= 0 ? one : other;
  }

  private static int compare(Object one, Object other) {
    if (one instanceof BigDecimal number) {
      return number.compareTo((BigDecimal) other);
    }
    if (one instanceof LocalDate date) {
      return date.compareTo((LocalDate) other);
    }
    return one instanceof LocalDateTime time
        ? time.compareTo((LocalDateTime) other)
        : OffsetDateTime.timeLineOrder().compare((OffsetDateTime) one, (OffsetDateTime) other);
  }

  private static Object value(String text) {
    if (text.contains("T")) {
      return text.matches(".*T.*[-+Z].*") ? OffsetDateTime.parse(text) : LocalDateTime.parse(text);
    }
    return text.matches(".+-\\d\\d-\\d\\d") ? LocalDate.parse(text) : new BigDecimal(text);
  }
}
