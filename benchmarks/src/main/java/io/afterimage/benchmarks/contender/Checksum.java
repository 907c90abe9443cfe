package io.afterimage.benchmarks.contender;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Touches every value that a reader yields. Two readers agree only on the same values in the same
 * order.
 */
final class Checksum {
  private long images;
  private int sum;

  void add(long number) {
    sum = 31 * sum + Long.hashCode(number);
  }

  /** Of text only the length counts, since hashing it would cost much of what reading it does. */
  void add(@Nullable Object value) {
    if (value instanceof String text) {
      add(text.length());
    } else {
      add(Objects.hashCode(value));
    }
  }

  void endImage() {
    images++;
  }

  void print() {
    Steps.fact("images", images);
    Steps.fact("checksum", sum);
  }
}
