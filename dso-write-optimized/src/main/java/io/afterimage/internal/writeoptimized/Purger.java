package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Purge;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
        Stream.concat(Subscriber.withTransfers(work).stream(), snapshots())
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

  /** A transfer that sends all records as a snapshot would delete the rows of any that went. */
  private Stream<Subscriber> snapshots() {
    return work.definitions().transfers().from(work.store().id()).stream()
        .filter(
            transfer ->
                transfer.definition().mode() == TransferDefinition.Mode.SNAPSHOT
                    && work.store().definition().delta() != DeltaKind.SNAPSHOT)
        .map(transfer -> new Subscriber(transfer.name(), 0, 0, false));
  }

  private static boolean needs(Subscriber subscriber, Entry request) {
    return request.isLoad() && request.stands() && request.position() > subscriber.position();
  }
}
