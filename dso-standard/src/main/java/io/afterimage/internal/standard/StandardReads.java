package io.afterimage.internal.standard;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.LogReader;
import io.afterimage.internal.changelog.PastRows;
import io.afterimage.internal.read.Feed;
import io.afterimage.internal.read.ImageRead;
import io.afterimage.internal.read.Relation;
import io.afterimage.internal.read.RowRead;
import org.jspecify.annotations.Nullable;

/** Turns the request ids that callers name into stretches of the change log. */
final class StandardReads implements RowRead.Source, ImageRead.Source, Feed {

  @Override
  public Relation rows(Work work, @Nullable Long asOf) {
    if (asOf == null) {
      return Relation.inKeyOrder(work, work.table(Part.ACTIVE));
    }
    LogPoints points = new LogPoints(work);
    return Relation.inKeyOrder(
        work, PastRows.asOf(work, points.unpurged(points.after(asOf), asOf)));
  }

  @Override
  public Relation images(Work work, ImageRead.Range range, boolean filtered) {
    LogPoints points = new LogPoints(work);
    Long from = range.from();
    Long to = range.to();
    long after = from == null ? points.purgedThrough() : points.unpurged(points.before(from), from);
    long through = to == null ? points.last() : points.unpurged(points.after(to), to);
    return range.net() && after < through
        ? LogReader.net(work, after, through)
        : LogReader.between(work, after, through, filtered);
  }

  @Override
  public long start(long lastPosition) {
    return lastPosition;
  }

  @Override
  public Relation pending(Work work, Subscriber subscriber, long through) {
    long from = work.requests().lastLoggedThrough(subscriber.position());
    long to = work.requests().lastLoggedThrough(through);
    return subscriber.hasAcknowledged()
        ? LogReader.between(work, from, to, false)
        : LogReader.rowsThenImages(work, from, to);
  }
}
