package io.afterimage.internal.read;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.StoreStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** What one kind of store hands to its subscribers. */
public interface Feed {

  /** Where a new subscriber starts, if the store's last request has this position. */
  long start(long lastPosition);

  /** The images that a subscriber has not acknowledged, up to a position. */
  Relation pending(Work work, Subscriber subscriber, long through);

  /** How far each subscriber lags. */
  default List<StoreStatus.Subscriber> status(Work work) {
    return Stream.concat(
            Subscriber.all(work).stream().map(subscriber -> status(work, subscriber, false)),
            Provenance.readers(work).stream()
                .map(reader -> status(work, reader.subscriber(), true)))
        .toList();
  }

  private StoreStatus.Subscriber status(Work work, Subscriber subscriber, boolean isTransfer) {
    return new StoreStatus.Subscriber(
        subscriber.name(),
        subscriber.hasAcknowledged()
            ? work.requests().lastThrough(subscriber.position()).map(Entry::id).orElse(null)
            : null,
        work.session().count(pending(work, subscriber, Long.MAX_VALUE).table(), DSL.noCondition()),
        isTransfer);
  }
}
