package io.afterimage.internal.profile;

import io.afterimage.store.Profile.Share;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Counts values in ranges of one width, without knowing their extent beforehand: whenever they no
 * longer fit, the ranges are merged into those of the scale's next level.
 */
final class Histogram {
  /** A power of two, so that a range's slot is its low bits. */
  private static final int KEPT = 256;

  private static final int SHOWN = 12;

  private final Scale scale;
  private final long[] counts = new long[KEPT];
  private int level;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  Histogram(Scale scale) {
    this.scale = scale;
  }

  void add(Object value) {
    long range = scale.range(value, level);
    while (range == Scale.TOO_FINE || Math.max(last, range) - Math.min(first, range) >= KEPT) {
      coarsen();
      range = scale.range(value, level);
    }
    first = Math.min(first, range);
    last = Math.max(last, range);
    counts[slot(range)]++;
  }

  List<Share> result() {
    if (first > last) {
      return List.of();
    }
    while (true) {
      for (int width : scale.widths(level)) {
        long from = Math.floorDiv(first, width);
        long to = Math.floorDiv(last, width);
        if (to - from < SHOWN) {
          return LongStream.rangeClosed(from, to).mapToObj(n -> bar(n * width, width)).toList();
        }
      }
      coarsen();
    }
  }

  private Share bar(long start, int width) {
    return new Share(
        scale.label(start, start + width - 1, level),
        LongStream.rangeClosed(Math.max(start, first), Math.min(start + width - 1, last))
            .map(range -> counts[slot(range)])
            .sum());
  }

  private void coarsen() {
    if (first <= last) {
      long[] fine = counts.clone();
      Arrays.fill(counts, 0);
      for (long range = first; range <= last; range++) {
        counts[slot(scale.parent(range, level))] += fine[slot(range)];
      }
      first = scale.parent(first, level);
      last = scale.parent(last, level);
    }
    level++;
  }

  private static int slot(long range) {
    return (int) range & (KEPT - 1);
  }
}
