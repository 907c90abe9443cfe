package io.afterimage.internal.migration;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;

/** A table that is not what it was at an earlier stage of its way. */
final class Mismatch {
  private Mismatch() {}

  static RefusedException of(Outline table, String finding) {
    return new RefusedException(
        ErrorCode.NOT_VERIFIED,
        "The table "
            + table.name()
            + " could not be verified: "
            + finding
            + ".\nThe copy cannot be used as it is. Run the same command again, which copies that table afresh.");
  }

  static void check(Outline table, Tally sent, Tally found) {
    if (!sent.equals(found)) {
      throw of(table, "the sender had " + sent + ", and the copy has " + found);
    }
  }
}
