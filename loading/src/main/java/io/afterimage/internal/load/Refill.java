package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import java.util.List;
import java.util.Map;

/**
 * How one kind of store lets new loads take the place of standing ones, within one transaction that
 * holds it: {@link #withdraw}, then the new loads commit as any do, then {@link #finish}.
 */
public interface Refill {
  /** Those of some standing loads that still bear on what the store holds. */
  default List<Entry> held(List<Entry> loads) {
    return loads;
  }

  /** Whether the store can no longer tell these loads from its others, so that all must go. */
  boolean needsAll(List<Entry> loads);

  /**
   * Takes loads out, in the name of a rebuild.
   *
   * @param all whether they are all that stand, with the deletions
   */
  void withdraw(List<Entry> loads, boolean all, Draft rebuild);

  /** Refuses a load that was read afresh, if it looks cut off beside the one that it succeeds. */
  default void guard(Entry old, Entry successor) {}

  /**
   * Enters the rebuild.
   *
   * @param successors each new load, in order, with the one whose place it has
   */
  Entry finish(Draft rebuild, Map<Entry, Entry> successors);
}
