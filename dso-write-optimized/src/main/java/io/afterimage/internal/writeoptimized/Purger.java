package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.Purge;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Removes the records of the oldest requests, as far as every subscriber has had them. */
record Purger(Work work) {
  Purge before(long request) {
    long position = work.requests().positionOf(request);
    return purgeWhile(entry -> entry.position() < position);
  }

  Purge olderThan(Duration age) {
    Instant now = Instant.now();
    return purgeWhile(entry -> Duration.between(entry.committed(), now).compareTo(age) >= 0);
  }

  private Purge purgeWhile(Predicate<Entry> isOld) {
    List<Entry> left = new Positions(work).left();
    List<Entry> wanted = left.stream().takeWhile(isOld).toList();
    List<Subscriber> holders =
        Subscriber.withTransfers(work).stream()
            .filter(subscriber -> wanted.stream().anyMatch(entry -> needs(subscriber, entry)))
            .toList();
    List<Entry> purged =
        wanted.stream()
            .takeWhile(entry -> holders.stream().noneMatch(holder -> needs(holder, entry)))
            .toList();
    if (!purged.isEmpty()) {
      RecordTable.remove(work, purged);
      new LogMarks(purged.get(purged.size() - 1).id(), 0, null).save(work);
    }
    return new Purge(
        work.store().name(),
        purged.size(),
        left.stream().skip(purged.size()).findFirst().map(Entry::id).orElse(null),
        holders.stream().map(Subscriber::name).toList());
  }

  private static boolean needs(Subscriber subscriber, Entry request) {
    return request.isLoad() && request.stands() && request.position() > subscriber.position();
  }
}
