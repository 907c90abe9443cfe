package io.afterimage.internal.matching;

import java.util.BitSet;

/**
 * Carries ids over from the groups of the last run to those of this one. Records are numbered from
 * 0 in key order, and ids count from 1.
 *
 * <p>Besides its last id a record remembers its home: the id that it got when it came, or when it
 * last needed a new one. That is what lets a split undo a merge.
 */
public final class GroupIds {
  private static final int NONE = 0;

  private final int records;
  private final int[] lasts;
  private final int[] homes;
  private final BitSet present = new BitSet();
  private final BitSet unchanged = new BitSet();

  /** The ids of groups that have lost a record, or in which one has changed. */
  private final BitSet shaken = new BitSet();

  private int highest;

  /** Records of which nothing is known yet, after so many ids have been given out. */
  public GroupIds(int records, int highest) {
    this.records = records;
    this.lasts = new int[records];
    this.homes = new int[records];
    this.highest = highest;
  }

  /**
   * Notes a record that an earlier run has seen.
   *
   * @param wasPresent whether the last run did
   * @param isSame whether what is compared of it, and how, is as it was then
   */
  public void remember(int record, int last, int home, boolean wasPresent, boolean isSame) {
    lasts[record] = last;
    homes[record] = home;
    present.set(record, wasPresent);
    unchanged.set(record, wasPresent && isSame);
    if (wasPresent && !isSame) {
      shaken.set(last);
    }
  }

  /** Notes that a record of the last run has gone from a group. */
  public void lose(int id) {
    shaken.set(id);
  }

  /**
   * Joins the records of each group that is as it was, and returns them. No two of those need
   * comparing: the last run has done that.
   */
  public BitSet keepSettled(Groups groups) {
    BitSet settled = new BitSet();
    int[] firstAfter = new int[highest + 1];
    for (int record = 0; record < records; record++) {
      int id = lasts[record];
      if (unchanged.get(record) && !shaken.get(id)) {
        settled.set(record);
        if (firstAfter[id] == 0) {
          firstAfter[id] = record + 1;
        }
        groups.join(record, firstAfter[id] - 1);
      }
    }
    return settled;
  }

  /** Hears of each record, in order. */
  public interface Outcome {
    /**
     * One record's id.
     *
     * @param moved whether the last run gave it another id
     * @param isNews whether anything that is remembered of it must change
     */
    void accept(int record, int id, int home, boolean moved, boolean isNews);
  }

  /** Gives each group an id that it inherits, or else a free home, or else a new one. */
  public void assign(Groups groups, Outcome outcome) {
    int[] ids = inherit(groups);
    BitSet taken = new BitSet();
    for (int id : ids) {
      taken.set(id);
    }
    Chains members = new Chains(records, records, groups::of);
    for (int group = 0; group < records; group++) {
      if (groups.of(group) == group && ids[group] == NONE) {
        ids[group] = freeHome(members, group, taken);
        taken.set(ids[group]);
      }
    }
    int known = highest;
    for (int record = 0; record < records; record++) {
      int group = groups.of(record);
      if (ids[group] == NONE) {
        ids[group] = Math.incrementExact(highest);
        highest++;
      }
      int id = ids[group];
      boolean differs = id != lasts[record];
      outcome.accept(
          record,
          id,
          homes[record] == NONE || id > known ? id : homes[record],
          differs && present.get(record),
          differs || !unchanged.get(record));
    }
  }

  /** Each old id goes to the group with the best claim, and a group takes the oldest it gets. */
  private int[] inherit(Groups groups) {
    int[] ids = new int[records];
    long[] claims = new long[records];
    Chains holders = new Chains(highest + 1, records, record -> lasts[record]);
    for (int id = 1; id <= highest; id++) {
      int heir = -1;
      for (int record = holders.first(id); record >= 0; record = holders.next(record)) {
        int group = groups.of(record);
        claims[group] = withClaimOf(record, claims[group]);
        if (heir < 0
            || claims[group] > claims[heir]
            || (claims[group] == claims[heir] && group < heir)) {
          heir = group;
        }
      }
      for (int record = holders.first(id); record >= 0; record = holders.next(record)) {
        claims[groups.of(record)] = 0;
      }
      if (heir >= 0 && ids[heir] == NONE) {
        ids[heir] = id;
      }
    }
    return ids;
  }

  /**
   * A claim is one number. From its highest bits down: whether a record was there in the last run,
   * whether one is at home in the id, how many are unchanged, and how many there are.
   */
  private long withClaimOf(int record, long claim) {
    return (claim + 1 + (unchanged.get(record) ? 1L << 30 : 0))
        | (homes[record] == lasts[record] ? 1L << 60 : 0)
        | (present.get(record) ? 1L << 61 : 0);
  }

  private int freeHome(Chains members, int group, BitSet taken) {
    int oldest = NONE;
    for (int record = members.first(group); record >= 0; record = members.next(record)) {
      int home = homes[record];
      if (home != NONE && !taken.get(home) && (oldest == NONE || home < oldest)) {
        oldest = home;
      }
    }
    return oldest;
  }
}
