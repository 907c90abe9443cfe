package io.afterimage.internal.standard;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.activation.Condensed;
import io.afterimage.internal.activation.DerivedFold;
import io.afterimage.internal.activation.Fold;
import io.afterimage.internal.activation.Records;
import io.afterimage.internal.activation.SnapshotGuard;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.ChangeLog;
import io.afterimage.internal.changelog.FirstLoad;
import io.afterimage.internal.changelog.State;
import io.afterimage.store.Counts;
import io.afterimage.store.Progress;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Brings waiting loads into the active table.
 *
 * @param outcome what a refusal says became of the loads
 */
record Activator(Work work, boolean allowMassDelete, Progress progress, String outcome) {

  /** Activates all that wait, and returns the activations. */
  List<Entry> activateQueue() {
    return activateQueue(0);
  }

  /** The same, in the call that brings a load, which a refusal withdraws. */
  List<Entry> activateQueue(long brought) {
    List<Entry> waiting = work.requests().waiting();
    if (!waiting.isEmpty() && Provenance.holdsDerivedRows(work)) {
      return List.of(activateDeltas(waiting));
    }
    List<Entry> activations = new ArrayList<>();
    for (Condensed group : Condensed.of(waiting)) {
      try {
        activations.add(activate(group, work.table(Part.QUEUE)));
      } catch (RefusedException refusal) {
        throw namingWaitingLoads(refusal, group, brought);
      }
      new LoadShelves(work).remove(group.loads(), Part.QUEUE);
    }
    return activations;
  }

  /** Activates loads whose records are in a table that has the queue's columns. */
  Entry activate(Condensed group, Table<?> source) {
    progress.update("activating", 0, 0);
    // Nothing can come before a first load, so its images say all that a replay needs.
    boolean first =
        group.loads().size() == 1 && work.requests().lastLoggedThrough(Long.MAX_VALUE) == 0;
    if (first && FirstLoad.isPossible(work) && hasOneAfterImagePerKey(group, source)) {
      work.session()
          .insert(
              work.table(Part.ACTIVE),
              FirstLoad.columns(work.store()),
              DSL.select(FirstLoad.row(work.store(), field -> field.column().in(source)))
                  .from(source)
                  .where(group.holds(source)));
      return adopt(group);
    }
    Draft draft = new Draft(work.session(), Request.Kind.ACTIVATION);
    Counts counts = work.session().scoped(() -> fold(draft.id(), group, source));
    boolean keep = work.store().definition().keepLoads() && !first;
    if (keep) {
      new LoadShelves(work).keep(group.loads(), source);
    }
    return enter(draft, group, counts, keep);
  }

  /** Enters the activation of a first load whose rows are already in the active table. */
  Entry adopt(Condensed group) {
    Draft draft = new Draft(work.session(), Request.Kind.ACTIVATION);
    FirstLoad.adopt(work, draft.id());
    return enter(draft, group, new Counts(group.records(), 0, 0, 0, 0), false);
  }

  /** A bad load in the queue stops every later one, so the refusal says how to be rid of it. */
  private RefusedException namingWaitingLoads(
      RefusedException refusal, Condensed group, long brought) {
    List<Long> ids = group.loads().stream().map(Entry::id).filter(id -> id != brought).toList();
    if (ids.isEmpty()) {
      return refusal;
    }
    String store = work.store().name();
    String wayOut =
        ids.size() == 1
            ? "take load %2$s out of the queue with `rollback %1$s %2$s`"
            : "take the bad load out of the queue with `rollback %1$s N`; `requests %1$s` lists those that wait";
    return new RefusedException(
        refusal.code(),
        refusal.getMessage() + " Or " + wayOut.formatted(store, ids.get(0)) + ".",
        refusal);
  }

  /** No load of a derived store is kept: its sources are what it is worked out again from. */
  private Entry activateDeltas(List<Entry> loads) {
    progress.update("activating", 0, 0);
    Draft draft = new Draft(work.session(), Request.Kind.ACTIVATION);
    Counts counts =
        work.session()
            .scoped(
                () ->
                    new DerivedStore(work)
                        .log(
                            draft,
                            DerivedFold.ofWaiting(
                                work,
                                loads,
                                outcome
                                    + " Correct its sources and refresh it, or change the field's type and apply the model again.")));
    new LoadShelves(work).remove(loads, Part.QUEUE);
    return enter(draft, new Condensed(loads), counts, false);
  }

  private boolean hasOneAfterImagePerKey(Condensed group, Table<?> source) {
    return group.records() > 0
        && work.session()
                .count(
                    source,
                    group
                        .holds(source)
                        .andNot(Technical.hasMode(source, RecordMode.AFTER, RecordMode.NEW)))
            == 0
        && !FirstLoad.repeatsKey(work, source, group.holds(source));
  }

  private Counts fold(long activation, Condensed group, Table<?> source) {
    State active = State.active(work);
    Fold.Result result =
        Fold.of(
            work,
            active,
            group,
            Records.of(work, group, source, null),
            outcome + " Correct the data, or change the field's type and apply the model again.");
    if (!allowMassDelete) {
      SnapshotGuard.check(work, active, group.first(), result.counts(), outcome);
    }
    progress.update("logging changes", 0, 0);
    ChangeLog.record(work, activation, result.changes());
    return result.counts();
  }

  private Entry enter(Draft draft, Condensed group, Counts counts, boolean kept) {
    work.requests().setActivated(group.loads(), draft.id(), draft.id(), kept);
    String loads =
        group.loads().stream()
            .map(load -> Long.toString(load.id()))
            .collect(Collectors.joining(", "));
    return work.requests()
        .enter(
            draft
                .records(group.records())
                .counts(counts)
                .detail((group.loads().size() == 1 ? "load " : "loads ") + loads));
  }
}
