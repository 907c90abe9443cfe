package io.afterimage.internal.matching;

import io.afterimage.internal.text.Order;
import io.afterimage.model.Consolidation.Pick;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The best value of one field in one group, whose rows pass in key order. */
public final class Survival {
  private final Pick pick;
  private final Map<Object, Long> counts = new LinkedHashMap<>();
  private @Nullable Object best;
  private @Nullable Object bestRank;

  /** Before the first row. */
  public Survival(Pick pick) {
    this.pick = pick;
  }

  /**
   * Takes one row's value.
   *
   * @param age the row's value of the field by which the pick goes, if there is one
   */
  public void offer(@Nullable Object value, @Nullable Object age) {
    if (value == null) {
      return;
    }
    switch (pick) {
      case FIRST -> compete(value, null, 1);
      case MOST_FREQUENT -> counts.merge(value, 1L, Long::sum);
      case LONGEST -> compete(value, value.toString().codePoints().count(), 1);
      case MIN -> compete(value, value, -1);
      case MAX -> compete(value, value, 1);
      case NEWEST -> compete(value, age, 1);
      case OLDEST -> compete(value, age, -1);
    }
  }

  /** How many values it holds on the heap. */
  public int heldValues() {
    return counts.size();
  }

  /** The survivor; null if all were empty. */
  public @Nullable Object result() {
    counts.forEach((value, count) -> compete(value, count, 1));
    return best;
  }

  private void compete(Object value, @Nullable Object rank, int direction) {
    if (best == null
        || (rank != null && (bestRank == null || direction * Order.compare(rank, bestRank) > 0))) {
      best = value;
      bestRank = rank;
    }
  }
}
