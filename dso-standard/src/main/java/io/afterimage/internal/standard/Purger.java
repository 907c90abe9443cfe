package io.afterimage.internal.standard;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.Baseline;
import io.afterimage.internal.changelog.ChangeLog;
import io.afterimage.internal.changelog.PastRows;
import io.afterimage.store.Purge;
import io.afterimage.store.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Drops the start of a store's history. */
record Purger(Work work) {

  Purge before(long request) {
    LogPoints points = new LogPoints(work);
    boolean waits =
        work.requests()
            .find(request)
            .filter(entry -> entry.state() == Request.State.WAITING)
            .isPresent();
    return through(waits ? points.last() : points.before(request));
  }

  Purge olderThan(Duration age) {
    Instant now = Instant.now();
    return through(
        work.requests().all().stream()
            .filter(entry -> !entry.isLoad())
            .takeWhile(entry -> Duration.between(entry.committed(), now).compareTo(age) >= 0)
            .mapToLong(Entry::id)
            .max()
            .orElse(0));
  }

  private Purge through(long wanted) {
    Requests requests = work.requests();
    long point = wanted;
    List<String> heldBy = new ArrayList<>();
    for (Subscriber subscriber : Subscriber.withTransfers(work)) {
      long delivered = requests.lastLoggedThrough(subscriber.position());
      if (delivered < wanted) {
        heldBy.add(subscriber.name());
        point = Math.min(point, delivered);
      }
    }
    long before = LogMarks.of(work).purgedThrough();
    long edge = Math.max(before, point);
    List<Entry> all = requests.all();
    if (edge > before) {
      saveBaseline(edge);
      ChangeLog.purgeThrough(work, edge);
      new LoadShelves(work)
          .forget(
              all.stream()
                  .filter(entry -> entry.kept() && entry.step() != 0 && entry.step() <= edge)
                  .toList());
    }
    long purged =
        all.stream()
            .filter(entry -> !entry.isLoad() && entry.id() > before && entry.id() <= edge)
            .count();
    return new Purge(
        work.store().name(), purged, requests.firstLoggedAfter(edge).orElse(null), heldBy);
  }

  /** Saves what a later replay would start from, while the loads that give it are still there. */
  private void saveBaseline(long edge) {
    Timeline.Start start =
        new Timeline(work).startThrough(edge).orElseThrow(() -> Replay.notKept(work));
    if (start.point() == edge && start.replayed().isEmpty() && !start.fromBaseline()) {
      Baseline.clear(work);
    } else {
      Replay replay = new Replay(work, start, List.of());
      Baseline.save(work, replay.differencesFrom(PastRows.copy(work, edge, replay.scope()), null));
    }
  }
}
