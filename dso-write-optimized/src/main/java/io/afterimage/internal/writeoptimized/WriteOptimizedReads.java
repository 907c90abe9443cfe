package io.afterimage.internal.writeoptimized;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.read.Feed;
import io.afterimage.internal.read.ImageRead;
import io.afterimage.internal.read.Relation;
import io.afterimage.internal.read.RowRead;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the request ids that callers name into stretches of the store's records. */
final class WriteOptimizedReads implements RowRead.Source, ImageRead.Source, Feed {
  @Override
  public Relation rows(Work work, @Nullable Long asOf) {
    if (asOf == null) {
      return RecordTable.between(work, 0, Long.MAX_VALUE);
    }
    long position = new Positions(work).of(asOf);
    refuseIfWithdrawnSince(work, asOf, position);
    return RecordTable.between(work, 0, position);
  }

  @Override
  public Relation images(Work work, ImageRead.Range range, boolean filtered) {
    if (range.net()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          work.store().name()
              + " is write-optimized and never merges records, so it has no net change."
              + " Read them without --net, or load them into a standard store.");
    }
    Positions positions = new Positions(work);
    Long from = range.from();
    Long to = range.to();
    long after = from == null ? 0 : positions.of(from) - 1;
    long through = to == null ? Long.MAX_VALUE : positions.of(to);
    return filtered
        ? RecordTable.numbered(work, after, through)
        : RecordTable.between(work, after, through);
  }

  @Override
  public long start(long lastPosition) {
    return 0;
  }

  @Override
  public Relation pending(Work work, Subscriber subscriber, long through) {
    return RecordTable.between(work, subscriber.position(), through);
  }

  /** What is left of that moment would pass for all of it. */
  private static void refuseIfWithdrawnSince(Work work, long asOf, long position) {
    Map<Long, List<Revision>> revisions = Revision.byRequest(work);
    for (Entry later : work.requests().after(position)) {
      for (Revision revision : revisions.getOrDefault(later.id(), List.of())) {
        if (work.requests().get(revision.revised()).position() <= position) {
          throw new RefusedException(
              ErrorCode.HISTORY_GONE,
              work.store().name()
                  + " cannot be read as of request "
                  + asOf
                  + ": it then held the records of request "
                  + revision.revised()
                  + ", which request "
                  + later.id()
                  + " has removed. `changes --to "
                  + asOf
                  + "` gives those that are left.");
        }
      }
    }
  }
}
