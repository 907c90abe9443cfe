package io.afterimage.internal.writeoptimized;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Work;
import java.util.List;

/** Where requests stand in the store's history, and how much of that a purge has taken. */
final class Positions {
  private final Work work;
  private final long purged;

  Positions(Work work) {
    long last = LogMarks.of(work).purgedThrough();
    this.work = work;
    this.purged = last == 0 ? 0 : work.requests().get(last).position();
  }

  /** The position of the last request that a purge has taken, or 0. */
  long purged() {
    return purged;
  }

  /** The requests that no purge has taken, in the order of their commits. */
  List<Entry> left() {
    return work.requests().after(purged);
  }

  /** The loads whose records the store holds. */
  List<Entry> loads() {
    return left().stream().filter(entry -> entry.isLoad() && entry.stands()).toList();
  }

  /** The position of any object's request; refused if the history there is gone. */
  long of(long request) {
    long position = work.requests().positionOf(request);
    if (position <= purged) {
      throw new RefusedException(
          ErrorCode.HISTORY_GONE,
          "The records of "
              + work.store().name()
              + " at request "
              + request
              + " have been purged. "
              + left().stream()
                  .findFirst()
                  .map(oldest -> "The oldest request left is " + oldest.id() + ".")
                  .orElse("No request is left."));
    }
    return position;
  }
}
