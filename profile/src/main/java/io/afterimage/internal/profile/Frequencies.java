package io.afterimage.internal.profile;

import com.google.common.hash.Hashing;
import io.afterimage.export.Cells;
import io.afterimage.store.Profile.Share;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The frequent values of one lane. The counters of Misra and Gries keep every value that fills more
 * than its share of them; if any other had to go, the rest are counted again from the spool.
 */
final class Frequencies {
  private static final int COUNTERS = 1_000;
  private static final int LISTED = 10;
  private static final int LABEL_CHARACTERS = 200;

  private final HashSpool spool;
  private final int lane;
  private final Map<Long, Counter> counters = new HashMap<>();
  private long filled;
  private boolean overflowed;

  private static final class Counter {
    private final Object value;
    private long rows = 1;

    Counter(Object value) {
      this.value = value instanceof String text ? Texts.cut(text, LABEL_CHARACTERS) : value;
    }
  }

  Frequencies(HashSpool spool) {
    this.spool = spool;
    this.lane = spool.newLane();
  }

  int lane() {
    return lane;
  }

  long empty() {
    return spool.rows() - filled;
  }

  void add(@Nullable Object value) {
    if (value == null) {
      spool.put(lane, HashSpool.EMPTY);
      return;
    }
    long hash = HashSpool.spread(bits(value));
    spool.put(lane, hash);
    filled++;
    Counter counter = counters.get(hash);
    if (counter != null) {
      counter.rows++;
    } else if (counters.size() < COUNTERS) {
      counters.put(hash, new Counter(value));
    } else {
      overflowed = true;
      counters.values().removeIf(other -> --other.rows == 0);
    }
  }

  long distinct(Distinct distinct) {
    return overflowed ? distinct.count(lane) : counters.size();
  }

  /** The most frequent of the values that occur at least so often. */
  List<Share> top(long leastRows) {
    if (overflowed) {
      recount();
    }
    // Which rarer values still have a counter depends on the order of the rows.
    long least = overflowed ? Math.max(leastRows, filled / COUNTERS + 1) : leastRows;
    return counters.values().stream()
        .filter(counter -> counter.rows >= least)
        .map(counter -> new Share(Objects.requireNonNull(Cells.text(counter.value)), counter.rows))
        .sorted(Comparator.comparingLong(Share::rows).reversed().thenComparing(Share::label))
        .limit(LISTED)
        .toList();
  }

  private void recount() {
    counters.values().forEach(counter -> counter.rows = 0);
    spool.scan(
        List.of(lane),
        spool.rows(),
        hash -> {
          Counter counter = counters.get(hash);
          if (counter != null) {
            counter.rows++;
          }
          return true;
        });
  }

  /** Equal values have equal bits, as a column's decimals all have one scale. */
  private static long bits(Object value) {
    if (value instanceof Long || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof BigDecimal decimal && decimal.precision() <= 18) {
      return decimal.scaleByPowerOfTen(decimal.scale()).longValue();
    }
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    if (value instanceof Instant instant) {
      return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
    }
    return Hashing.farmHashFingerprint64()
        .hashBytes(value.toString().getBytes(StandardCharsets.UTF_8))
        .asLong();
  }
}
