package io.afterimage.internal.matching;

import java.util.BitSet;

/**
 * Carries ids over from the groups of earlier runs to those of this one. Records are numbered from
 * 0 in key order, and ids count from 1.
 */
public final class GroupIds {
  private static final int NONE = 0;

  private final int records;
  private final long[] digests;
  private final int[] lastIds;
  private final long[] lastSums;
  private final int[] formerIds;
  private final long[] formerSums;
  private final BitSet present = new BitSet();
  private final BitSet unchanged = new BitSet();

  /** The ids of the groups from which a record has gone. */
  private final BitSet reduced = new BitSet();

  /** The ids of the groups in which a record has changed. */
  private final BitSet edited = new BitSet();

  private int highest;

  /**
   * A group at one time.
   *
   * @param sum that of its records' digests, which tells whether it is ever just so again
   */
  public record State(int id, long sum) {}

  /** Hears of each record, in order. */
  public interface Outcome {
    /**
     * One record's group.
     *
     * @param last the one that it was in at the last run; its id is 0 if the record was not there
     */
    void accept(int record, State now, State last);
  }

  /**
   * Records of which nothing is known yet.
   *
   * @param digests a hash of each record's key and of what is compared of it; it is taken over
   * @param highest the last id that was given out
   */
  public GroupIds(long[] digests, int highest) {
    this.records = digests.length;
    this.digests = digests;
    this.lastIds = new int[records];
    this.lastSums = new long[records];
    this.formerIds = new int[records];
    this.formerSums = new long[records];
    this.highest = highest;
  }

  /** Notes a record that the last run had, with its digest and its group then. */
  public void recall(int record, long digest, State last) {
    present.set(record);
    lastIds[record] = last.id();
    lastSums[record] = last.sum();
    if (digest == digests[record]) {
      unchanged.set(record);
    } else {
      edited.set(last.id());
    }
  }

  /** Notes a record's group as it was before its last change, or before the record went. */
  public void recallFormer(int record, State former) {
    formerIds[record] = former.id();
    formerSums[record] = former.sum();
  }

  /** Notes that a record of the last run has gone from a group. */
  public void lose(int id) {
    reduced.set(id);
  }

  /** The last id that has been given out. */
  public int highest() {
    return highest;
  }

  /**
   * Joins the records of each group that is as it was, and returns them. No two of those need
   * comparing: the last run has done that.
   */
  public BitSet keepSettled(Groups groups) {
    BitSet settled = new BitSet();
    Chains holders = new Chains(highest + 1, records, record -> lastIds[record]);
    for (int id = 1; id <= highest; id++) {
      if (!reduced.get(id) && !edited.get(id)) {
        for (int record = holders.first(id); record >= 0; record = holders.next(record)) {
          settled.set(record);
          groups.join(record, holders.first(id));
        }
      }
    }
    return settled;
  }

  /** Gives each group its id, once. */
  public void assign(Groups groups, Outcome outcome) {
    Assignment assignment = new Assignment(groups);
    assignment.keepIntact();
    assignment.restore();
    assignment.inherit(lastIds, present);
    BitSet returned = new BitSet();
    returned.set(0, records);
    returned.andNot(present);
    assignment.inherit(formerIds, returned);
    for (int record = 0; record < records; record++) {
      int group = groups.of(record);
      if (assignment.ids[group] == NONE) {
        highest = Math.incrementExact(highest);
        assignment.ids[group] = highest;
      }
      outcome.accept(
          record,
          new State(assignment.ids[group], digests[group]),
          new State(lastIds[record], lastSums[record]));
    }
  }

  /** The rules, in the order of their rank. Arrays go by a group's lowest record. */
  private final class Assignment {
    private final Groups groups;
    private final int[] ids = new int[records];
    private final int[] sizes = new int[records];
    private final BitSet taken = new BitSet();

    /** From here on, the digest of a group's lowest record is the group's sum. */
    Assignment(Groups groups) {
      this.groups = groups;
      for (int record = 0; record < records; record++) {
        int group = groups.of(record);
        sizes[group]++;
        digests[group] += group == record ? 0 : digests[record];
      }
    }

    /** A group of the same records as in the last run keeps its id. */
    void keepIntact() {
      int[] held = new int[highest + 1];
      BitSet mixed = new BitSet();
      for (int record = 0; record < records; record++) {
        held[lastIds[record]]++;
        if (lastIds[record] != lastIds[groups.of(record)]) {
          mixed.set(groups.of(record));
        }
      }
      for (int group = 0; group < records; group++) {
        int id = lastIds[group];
        if (!mixed.get(group) && !reduced.get(id) && held[id] == sizes[group]) {
          offer(group, id);
        }
      }
    }

    /** A group that is again as all its records remember it gets its id back. */
    void restore() {
      BitSet different = new BitSet();
      for (int record = 0; record < records; record++) {
        if (formerSums[record] != digests[groups.of(record)]) {
          different.set(groups.of(record));
        }
      }
      for (int group = 0; group < records; group++) {
        if (sizes[group] > 0 && !different.get(group)) {
          offer(group, formerIds[group]);
        }
      }
    }

    /**
     * Each id that some heirs carry goes to the group with the most unchanged of them, then with
     * the most, then with the lowest record. Old ids go first, so a merge keeps the oldest.
     */
    void inherit(int[] carried, BitSet heirs) {
      long[] claims = new long[records];
      Chains holders =
          new Chains(highest + 1, records, record -> heirs.get(record) ? carried[record] : NONE);
      for (int id = 1; id <= highest; id++) {
        int best = -1;
        for (int record = holders.first(id); record >= 0; record = holders.next(record)) {
          int group = groups.of(record);
          claims[group] += unchanged.get(record) ? (1L << Integer.SIZE) + 1 : 1;
          if (best < 0
              || claims[group] > claims[best]
              || (claims[group] == claims[best] && group < best)) {
            best = group;
          }
        }
        for (int record = holders.first(id); record >= 0; record = holders.next(record)) {
          claims[groups.of(record)] = 0;
        }
        if (best >= 0) {
          offer(best, id);
        }
      }
    }

    private void offer(int group, int id) {
      if (id != NONE && ids[group] == NONE && !taken.get(id)) {
        ids[group] = id;
        taken.set(id);
      }
    }
  }
}
