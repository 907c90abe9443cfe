package io.afterimage.internal.activation;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.read.Conditions;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import org.jooq.Condition;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Keeps a cut-off or empty snapshot from wiping out a store. */
public final class SnapshotGuard {
  private static final int GUARDED_FROM_ROWS = 100;

  private SnapshotGuard() {}

  /**
   * Refuses a snapshot that is empty, or deletes more than half of the base's rows in its slice.
   */
  public static void check(Work work, State base, Entry snapshot, Counts counts, String outcome) {
    if (snapshot.kind() != Request.Kind.SNAPSHOT || snapshot.allowsMassDelete()) {
      return;
    }
    String cause = null;
    if (snapshot.records() == 0) {
      cause = "is empty";
    } else if (counts.deleted() * 2 > GUARDED_FROM_ROWS) {
      long rows = work.session().count(base.rows(), slice(work, snapshot, base.rows()));
      if (rows >= GUARDED_FROM_ROWS && counts.deleted() * 2 > rows) {
        cause =
            "would delete "
                + counts.deleted()
                + " of the "
                + rows
                + " rows"
                + (snapshot.condition().isPresent() ? " in its slice" : "");
      }
    }
    if (cause != null) {
      throw refusal(work, snapshot, cause, outcome + " If that is meant, say --allow-mass-delete.");
    }
  }

  /**
   * The same for a snapshot that takes the place of a load in a rebuild. New rules may give every
   * row another key, so only the numbers of their records compare.
   */
  public static void checkSuccessor(Work work, Entry old, Entry snapshot) {
    long now = snapshot.records();
    if (snapshot.kind() == Request.Kind.SNAPSHOT
        && now * 2 < old.records()
        && (now == 0 || old.records() >= GUARDED_FROM_ROWS)) {
      throw refusal(
          work,
          snapshot,
          now == 0 ? "is empty" : "has " + now + " records, where the last had " + old.records(),
          "Nothing was rebuilt. If that is meant, run `refresh "
              + work.store().name()
              + " --allow-mass-delete`.");
    }
  }

  /** Whether a row lies in a snapshot's slice. */
  static Condition slice(Work work, Entry snapshot, Table<?> rows) {
    return snapshot.condition().isPresent()
        ? Conditions.ofRequest(work, snapshot, rows)
        : DSL.noCondition();
  }

  private static RefusedException refusal(Work work, Entry snapshot, String cause, String rest) {
    return new RefusedException(
        ErrorCode.MASS_DELETE,
        "The snapshot of %s (request %s) %s.\n%s"
            .formatted(work.store().name(), snapshot.id(), cause, rest));
  }
}
