package io.afterimage.internal.source;

import io.afterimage.store.FileInput.DateOrder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a date or a number can mean where no file stands around it to settle that: nothing, one
 * value, or two.
 */
public final class WrittenValues {
  private WrittenValues() {}

  /** The readings of a date, given the order of day and month, if that is known. */
  public static List<LocalDate> dates(String text, @Nullable DateOrder order) {
    TimeSpelling time = TimeSpelling.parse(text);
    if (time == null || time.date() == null || time.date().getYear() < 1) {
      return List.of();
    }
    DateOrder known = order == null && time.dotted() ? DateOrder.DMY : order;
    return (known == null ? List.of(DateOrder.values()) : List.of(known))
        .stream().map(one -> Objects.requireNonNull(time.under(one))).distinct().toList();
  }

  /** The readings of a number, given the decimal mark, if that is known. */
  public static List<BigDecimal> numbers(String text, @Nullable Character decimalMark) {
    NumberSpelling number = NumberSpelling.parse(text);
    if (number == null) {
      return List.of();
    }
    return (decimalMark == null ? List.of('.', ',') : List.of(decimalMark))
        .stream().map(number::under).distinct().toList();
  }
}
