package io.afterimage.internal.standard;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes requests out of a store's history, and logs what that changes. */
final class Rollback {
  private final Work work;
  private final Requests requests;
  private final Entry target;
  private final Draft draft;

  Rollback(Work work, long request) {
    Provenance.refuseIfDerived(work, "takes no rollback");
    this.work = work;
    this.requests = work.requests();
    this.target = requests.get(request);
    this.draft = new Draft(work.session(), Request.Kind.ROLLBACK).target(request);
  }

  Entry run(boolean andLater) {
    if (target.kind() == Request.Kind.ROLLBACK) {
      undo();
    } else {
      takeOut(Standing.behind(work, target), andLater);
    }
    return Replay.log(
        work, draft.detail("request " + target.id() + (andLater ? " and later" : "")), null);
  }

  private void takeOut(List<Entry> named, boolean andLater) {
    Map<Long, Entry> all =
        requests.all().stream().collect(Collectors.toMap(Entry::id, entry -> entry));
    List<Entry> out =
        andLater
            ? all.values().stream()
                .filter(
                    entry ->
                        entry.stands() && (entry.isLoad() || entry.kind() == Request.Kind.DELETION))
                .filter(entry -> Timeline.ORDER.compare(entry, named.get(0)) >= 0)
                .toList()
            : named;
    Provenance.refuseUnlessNewest(work, out);
    List<Entry> waiting =
        out.stream().filter(entry -> entry.state() == Request.State.WAITING).toList();
    new LoadShelves(work).remove(waiting, Part.QUEUE);
    requests.setState(waiting, Request.State.ROLLED_BACK);

    List<Entry> inEffect =
        out.stream().filter(entry -> entry.state() == Request.State.DONE).toList();
    List<Entry> replacements =
        inEffect.stream()
            .map(entry -> all.get(entry.activation()))
            .filter(entry -> entry != null && entry.kind() == Request.Kind.REPLACEMENT)
            .toList();
    Revision.make(work, draft.id(), Sql.concat(inEffect, replacements), Request.State.ROLLED_BACK);
    // Going back to before a place leaves it empty; taking out a replacement alone refills it.
    if (!andLater) {
      named.stream()
          .filter(
              entry ->
                  entry.target() != 0
                      && (entry.id() == target.id() || entry.activation() == target.id()))
          .forEach(this::restoreWhatItReplaced);
    }
  }

  private void restoreWhatItReplaced(Entry load) {
    List<Entry> replaced = requests.replacedBy(load.id());
    replaced.forEach(old -> Provenance.refuseOvertaken(work, load, old));
    if (load.state() == Request.State.WAITING) {
      new LoadShelves(work).requeue(replaced);
      requests.setState(replaced, Request.State.WAITING);
    } else {
      Revision.make(work, draft.id(), replaced, Request.State.DONE);
    }
  }

  /** Only the newest: whatever came after it may have counted on its effect. */
  private void undo() {
    List<Entry> newer = requests.after(target.position());
    List<Revision> revisions = Revision.byRequest(work).getOrDefault(target.id(), List.of());
    if (!newer.isEmpty() || revisions.isEmpty()) {
      String cause =
          newer.isEmpty()
              ? "it dropped a waiting load for good"
              : "request " + newer.get(newer.size() - 1).id() + " is newer";
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "Rollback "
              + target.id()
              + " of "
              + work.store().name()
              + " cannot be rolled back: "
              + cause
              + ".\nNothing changed. Load the data again.");
    }
    LogPoints points = new LogPoints(work);
    for (Revision revision : revisions) {
      Entry revised = requests.get(revision.revised());
      points.refuseIfPurged(revised);
      Provenance.refuseRestoring(work, revised);
      Revision.make(work, draft.id(), List.of(revised), revision.before());
    }
    Revision.make(work, draft.id(), List.of(target), Request.State.ROLLED_BACK);
  }
}
