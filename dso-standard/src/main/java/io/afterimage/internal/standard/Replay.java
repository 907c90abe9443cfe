package io.afterimage.internal.standard;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.activation.Condensed;
import io.afterimage.internal.activation.Fold;
import io.afterimage.internal.activation.Records;
import io.afterimage.internal.activation.SnapshotGuard;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.Baseline;
import io.afterimage.internal.changelog.ChangeLog;
import io.afterimage.internal.changelog.Changes;
import io.afterimage.internal.changelog.LogReader;
import io.afterimage.internal.changelog.PastRows;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.Conditions;
import io.afterimage.internal.store.RequestCounts;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Works some keys out again from the loads that stand, with the fold that activation uses. */
final class Replay {
  private static final String OUTCOME = "Nothing changed.";

  private final Work work;
  private final Timeline.Start start;
  private final Table<?> scope;
  private final long keys;

  /** A replay of the keys that some loads name, or with none given, of all that could differ. */
  Replay(Work work, Timeline.Start start, List<Entry> loads) {
    this.work = work;
    this.start = start;
    List<Column> key = work.store().key();
    Table<?> named =
        (loads.isEmpty()
                ? allThatCouldDiffer()
                : keysIn(Part.KEPT, Technical.ofRequests(work.table(Part.KEPT), loads)))
            .asTable("named");
    this.scope = work.session().scratch(key);
    this.keys =
        work.session().insert(scope, key, DSL.selectDistinct(Sql.fields(key, named)).from(named));
    work.session().indexScratch(scope, key);
  }

  /**
   * Brings the active table in line with the revisions that a request has made, and enters it.
   *
   * @param newLoad a load that has never been folded, so that the guard on snapshots still applies
   */
  static Entry log(Work work, Draft draft, @Nullable Entry newLoad) {
    Timeline timeline = new Timeline(work);
    List<Entry> revised = timeline.revisedBy(draft.id());
    if (revised.isEmpty()) {
      return work.requests().enter(draft.counts(Counts.NONE));
    }
    Timeline.Start start = timeline.startFor(draft.id()).orElseThrow(() -> notKept(work));
    boolean namesItsKeys =
        revised.stream().allMatch(entry -> entry.kind() == Request.Kind.LOAD && entry.kept());
    Replay replay = new Replay(work, start, namesItsKeys ? revised : List.of());
    Changes changes = replay.differencesFrom(State.active(work), newLoad);
    Counts counts = changes.counts(replay.keys, 0);
    ChangeLog.record(work, draft.id(), changes);
    return work.requests().enter(draft.counts(counts).records(counts.images()));
  }

  static RefusedException notKept(Work work) {
    return new RefusedException(
        ErrorCode.HISTORY_GONE,
        "This needs later loads of "
            + work.store().name()
            + " that were not kept, since the store had keep_loads: false.\n"
            + OUTCOME
            + " Roll back with --and-later, and load the later ones again.");
  }

  /** The table of the keys that are worked out again. */
  Table<?> scope() {
    return scope;
  }

  /** Runs the replay, and returns what turns other rows into its result. */
  Changes differencesFrom(State other, @Nullable Entry newLoad) {
    State state = PastRows.copy(work, start.point(), scope);
    if (start.fromBaseline()) {
      Baseline.patch(work, state, scope);
    }
    Set<Long> touching = loadsTouchingScope();
    Map<Long, List<Entry>> steps =
        start.replayed().stream()
            .collect(Collectors.groupingBy(Entry::step, TreeMap::new, Collectors.toList()));
    for (List<Entry> step : steps.values()) {
      for (Condensed group : Condensed.of(step)) {
        if (group.first().kind() != Request.Kind.LOAD
            || group.loads().stream().anyMatch(load -> touching.contains(load.id()))) {
          work.session().scoped(() -> redo(state, group, newLoad));
        }
      }
    }
    Changes changes = new Changes(work, other);
    changes.addDifferences(scope, state);
    return changes;
  }

  private Changes redo(State state, Condensed group, @Nullable Entry newLoad) {
    Changes changes;
    if (group.first().isLoad()) {
      Fold.Result result =
          Fold.of(
              work,
              state,
              group,
              Records.of(work, group, work.table(Part.KEPT), scope),
              OUTCOME
                  + " That would be the result of load "
                  + group.first().id()
                  + " in the new history: take that out or replace it first, or change the field's type.");
      if (newLoad != null && newLoad.id() == group.first().id()) {
        SnapshotGuard.check(work, state, newLoad, result.counts(), OUTCOME);
      }
      changes = result.changes();
    } else {
      changes = new Changes(work, state);
      changes.addDeletions(rows -> Conditions.ofRequest(work, group.first(), rows));
    }
    changes.apply();
    return changes;
  }

  private Set<Long> loadsTouchingScope() {
    if (start.replayed().isEmpty()) {
      return Set.of();
    }
    Table<?> kept = work.table(Part.KEPT);
    Table<?> touching =
        DSL.select(Technical.REQUEST.in(kept))
            .from(kept.join(scope).on(Sql.sameKey(work.store().key(), kept, scope)))
            .where(Technical.ofRequests(kept, start.replayed()))
            .asTable("touching");
    return RequestCounts.in(work, touching).keySet();
  }

  /** Going back to a point of the log changes only what has been logged since. */
  private Select<Record> allThatCouldDiffer() {
    Select<Record> all = LogReader.keysAfter(work, start.point());
    if (start.replayed().isEmpty()
        && !start.fromBaseline()
        && start.point() >= LogMarks.of(work).firstLoad()) {
      return all;
    }
    all =
        all.unionAll(keysIn(Part.ACTIVE, DSL.noCondition()))
            .unionAll(keysIn(Part.BASELINE, DSL.noCondition()));
    if (work.store().sequence().isPresent()) {
      all = all.unionAll(keysIn(Part.DELETED, DSL.noCondition()));
    }
    return start.replayed().isEmpty()
        ? all
        : all.unionAll(
            keysIn(Part.KEPT, Technical.ofRequests(work.table(Part.KEPT), start.replayed())));
  }

  private Select<Record> keysIn(Part part, Condition condition) {
    return DSL.select(Sql.fields(work.store().key(), work.table(part)))
        .from(work.table(part))
        .where(condition);
  }
}
