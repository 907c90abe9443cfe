package io.afterimage.internal.matching;

import java.util.stream.IntStream;

/** Disjoint sets of records, which are numbered from 0. A set is known by its lowest number. */
public final class Groups {
  private final int[] parents;

  /** Each record alone. */
  public Groups(int records) {
    parents = IntStream.range(0, records).toArray();
  }

  /** The lowest record of this one's group. */
  public int of(int record) {
    int at = record;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** Makes one group of those of two records. */
  public void join(int one, int other) {
    int a = of(one);
    int b = of(other);
    parents[Math.max(a, b)] = Math.min(a, b);
  }
}
