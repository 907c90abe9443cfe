package io.afterimage.internal.matching;

import io.afterimage.model.Match;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one block. Each is compared with the earlier ones as it comes. */
public final class Block {
  private final Scorer scorer;
  private final Groups groups;
  private final BitSet settled;
  private final List<Member> all = new ArrayList<>();
  private final List<Member> unsettled = new ArrayList<>();

  private record Member(int record, @Nullable String[] codes) {}

  /**
   * An empty block, whose matches will join these groups.
   *
   * @param settled the records that need no comparing with each other
   */
  public Block(Match match, Groups groups, BitSet settled) {
    this.scorer = new Scorer(match);
    this.groups = groups;
    this.settled = settled;
  }

  /** Takes a record, as the {@link MatchCodes} of its comparisons in their order. */
  public void add(int record, @Nullable String[] codes) {
    boolean isSettled = settled.get(record);
    for (Member other : isSettled ? unsettled : all) {
      if (groups.of(record) != groups.of(other.record()) && scorer.matches(codes, other.codes())) {
        groups.join(record, other.record());
      }
    }
    Member member = new Member(record, codes);
    all.add(member);
    if (!isSettled) {
      unsettled.add(member);
    }
  }

  /** Goes on to the next block. */
  public void clear() {
    all.clear();
    unsettled.clear();
  }
}
