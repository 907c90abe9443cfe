package io.afterimage.internal.standard;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Work;

/** Points in a store's change log. Each is the id of the last request up to it, or 0. */
final class LogPoints {
  private final Requests requests;
  private final String store;
  private final long purgedThrough;

  LogPoints(Work work) {
    this.requests = work.requests();
    this.store = work.store().name();
    this.purgedThrough = LogMarks.of(work).purgedThrough();
  }

  long purgedThrough() {
    return purgedThrough;
  }

  long last() {
    return requests.lastLoggedThrough(Long.MAX_VALUE);
  }

  /** The point just after any object's request. A load of this store stands for its activation. */
  long after(long request) {
    return requests.lastLoggedThrough(position(request));
  }

  /** The point just before it. */
  long before(long request) {
    return requests.lastLoggedThrough(position(request) - 1);
  }

  /** The point itself, unless the log from there on is gone. */
  long unpurged(long point, long asked) {
    if (point < purgedThrough) {
      throw purged(asked);
    }
    return point;
  }

  /** Refuses a load or a deletion whose place in the history is gone. */
  void refuseIfPurged(Entry entry) {
    if (entry.step() != 0 && entry.step() <= purgedThrough) {
      throw purged(entry.id());
    }
  }

  private RefusedException purged(long request) {
    String left =
        requests
            .firstLoggedAfter(purgedThrough)
            .map(oldest -> "The oldest request left is " + oldest + ".")
            .orElse("No request is left.");
    return new RefusedException(
        ErrorCode.HISTORY_GONE,
        "The history of " + store + " at request " + request + " has been purged. " + left);
  }

  private long position(long request) {
    Entry load = requests.find(request).filter(Entry::isLoad).orElse(null);
    if (load == null) {
      return requests.positionOf(request);
    }
    if (load.step() == 0) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "Load "
              + request
              + " of "
              + store
              + " has not been activated, so it has no place in the change log. Name an activation.");
    }
    return requests.positionOf(load.activation() == 0 ? load.step() : load.activation());
  }
}
