package io.afterimage.internal.profile;

import java.util.Arrays;
import java.util.List;

/**
 * Finds repeated hashes in a table of at most 32 MB. More rows than it holds take several scans,
 * each for its share of the hashes.
 */
final class Distinct {
  static final int HASHES_IN_A_SCAN = 1 << 21;

  private final HashSpool spool;
  private final int hashesInAScan;
  private final long[] slots;
  private int mask;
  private long found;

  Distinct(HashSpool spool, int hashesInAScan) {
    this.hashesInAScan = hashesInAScan;
    this.spool = spool;
    this.slots = new long[slotsFor(spool.rows())];
  }

  /** The different values of a lane. */
  long count(int lane) {
    scan(List.of(lane), spool.rows(), true);
    return found;
  }

  /** Whether no two of the first rows agree in all these lanes. */
  boolean isUnique(List<Integer> lanes, long firstRows) {
    return scan(lanes, firstRows, false);
  }

  private boolean scan(List<Integer> lanes, long rows, boolean pastRepeats) {
    found = 0;
    mask = slotsFor(rows) - 1;
    long scans = rows / hashesInAScan + 1;
    for (long scan = 0; scan < scans; scan++) {
      long share = scan;
      Arrays.fill(slots, 0, mask + 1, HashSpool.EMPTY);
      if (!spool.scan(
          lanes,
          rows,
          hash ->
              hash == HashSpool.EMPTY
                  || ((hash >>> 32) * scans) >>> 32 != share
                  || add(hash)
                  || pastRepeats)) {
        return false;
      }
    }
    return true;
  }

  private boolean add(long hash) {
    int slot = (int) hash & mask;
    while (slots[slot] != HashSpool.EMPTY) {
      if (slots[slot] == hash) {
        return false;
      }
      slot = (slot + 1) & mask;
    }
    slots[slot] = hash;
    found++;
    return true;
  }

  private int slotsFor(long rows) {
    return Integer.highestOneBit((int) Math.min(rows + 1, hashesInAScan - 1)) * 4;
  }
}
