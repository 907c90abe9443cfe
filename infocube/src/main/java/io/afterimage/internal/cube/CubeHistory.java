package io.afterimage.internal.cube;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Optional;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Takes loads out of a cube, and folds its requests together. */
record CubeHistory(Work work) {
  /** The load of this id; refused unless its facts can still be told from the others. */
  Entry standingLoad(long id) {
    Entry load = work.requests().get(id);
    String request = "Request " + id + " of " + work.store().name();
    if (!load.isLoad()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          request
              + " is a "
              + load.kind()
              + ", and in a cube only a load can be taken out.\nNothing was changed. `requests "
              + work.store().name()
              + "` lists its loads.");
    }
    if (!load.stands()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          request
              + " is "
              + load.state()
              + " already.\nNothing was changed. To have its facts back, load them again.");
    }
    for (Entry later : work.requests().after(load.position())) {
      if (later.kind() == Request.Kind.COMPRESSION) {
        throw new RefusedException(
            ErrorCode.HISTORY_GONE,
            request
                + " was compressed with the others by request "
                + later.id()
                + ", so it cannot be taken out singly.\n"
                + "Nothing was changed. To retract its facts, load them with record mode X and their figures negated.");
      }
    }
    return load;
  }

  /**
   * Takes out a load, and perhaps those after it. A replacement has the place of what it replaced.
   */
  Entry rollback(long id, boolean andLater) {
    Provenance.refuseIfDerived(work, "takes no rollback");
    Entry named = standingLoad(id);
    List<Entry> loads =
        andLater
            ? work.requests().all().stream()
                .filter(load -> load.isLoad() && load.stands() && load.place() >= named.place())
                .toList()
            : List.of(named);
    Provenance.refuseUnlessNewest(work, loads);
    Draft draft =
        new Draft(work.session(), Request.Kind.ROLLBACK)
            .target(id)
            .records(loads.stream().mapToLong(Entry::records).sum());
    withdraw(loads, draft, Request.State.ROLLED_BACK);
    return work.requests().enter(draft);
  }

  /** Takes out a load for the one that is about to enter. */
  void replace(long id, Draft replacement) {
    Entry old = standingLoad(id);
    replacement.target(id).place(old.place());
    work.requests().setReplacedBy(List.of(old), replacement.id());
    withdraw(List.of(old), replacement, Request.State.REPLACED);
  }

  /**
   * Leaves one fact for each cell, and none for a cell that was retracted; absent if that is so
   * already.
   */
  Optional<Entry> compress() {
    if (work.requests()
        .lastThrough(Long.MAX_VALUE)
        .filter(last -> last.kind() != Request.Kind.COMPRESSION)
        .isEmpty()) {
      return Optional.empty();
    }
    Star star = Star.of(work);
    Session session = work.session();
    Draft draft = new Draft(session, Request.Kind.COMPRESSION);
    List<Column> columns = Sql.concat(star.sidColumns(), star.measures());
    Table<?> folded = session.scratch(columns);
    session.insert(folded, columns, star.folded());
    long before = session.count(star.facts(), DSL.noCondition());
    CubeFacts.clear(star);
    long after =
        session.insert(
            star.facts(),
            star.factColumns(),
            DSL.select(Sql.fields(columns, folded))
                .select(Sql.number(draft.id()))
                .from(folded)
                .where(star.adds(folded)));
    CubeFacts.summarize(star, DSL.noCondition());
    return Optional.of(
        work.requests()
            .enter(draft.records(after).detail("fact rows: " + before + " to " + after)));
  }

  private void withdraw(List<Entry> loads, Draft by, Request.State state) {
    CubeFacts.remove(Star.of(work), loads);
    Revision.make(work, by.id(), loads, state);
  }
}
