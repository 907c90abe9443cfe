package io.afterimage.internal.standard;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.activation.Condensed;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.FirstLoad;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.Intake;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.NativeScan;
import io.afterimage.internal.read.Conditions;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Takes loads into a standard store: into its queue, past it, or into another load's place. */
record StandardLoads(Catalog catalog) implements LoadTarget {

  /** The first load needs the fold after all, and its transaction must start again. */
  private static final class NeedsFold extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NeedsFold() {
      super(null, null, false, false);
    }
  }

  @Override
  public void checkOptions(Work work, LoadOptions options) {
    options.slice().ifPresent(slice -> Conditions.parse(work.store(), slice));
  }

  @Override
  public void checkReplaceable(Work work, long request) {
    new Replacement(work, request);
  }

  @Override
  public boolean adds(Arrival arrival) {
    return !arrival.options().isSnapshot()
        && arrival.sent().stream().anyMatch(field -> field.definition().update() == UpdateRule.SUM);
  }

  @Override
  public Receipt commit(Work work, Arrival arrival) {
    checkSlice(work, arrival, work.table(Part.QUEUE));
    Optional<Replacement> replacement =
        arrival.options().replaced().map(request -> new Replacement(work, request));
    replacement.ifPresent(replacing -> replacing.prepare(arrival.draft()));
    Entry load = enter(work, arrival);
    replacement.ifPresent(replacing -> replacing.run(load));
    if (arrival.options().activates()) {
      activator(work, arrival).activateQueue(load.id());
    }
    return work.requests().receiptFrom(load);
  }

  @Override
  public Receipt loadScanned(Arrival arrival, NativeScan scan) {
    if (!arrival.options().activates()) {
      try (Intake intake = new Intake(catalog, arrival, numbering(arrival.store()))) {
        intake.fill(scan::copyToIntake);
        return intake.commit(work -> commit(work, arrival));
      }
    }
    try {
      return arrival.commit(work -> activateScanned(work, arrival, scan, true));
    } catch (NeedsFold again) {
      return arrival.commit(work -> activateScanned(work, arrival, scan, false));
    }
  }

  @Override
  public void committed(StoredObject store) {
    StandardKind.tidy(catalog, store);
  }

  /** With nothing ahead of it, the load skips the queue. */
  private Receipt activateScanned(Work work, Arrival arrival, NativeScan scan, boolean mayBeFirst) {
    if (arrival.options().replaced().isPresent() || !work.requests().waiting().isEmpty()) {
      scan.copyToIntake(work);
      return commit(work, arrival);
    }
    Entry load;
    if (mayBeFirst && FirstLoad.isPossible(work) && scan.hasOnlyAfterImages()) {
      writeFirstLoad(work, arrival, scan);
      load = enter(work, arrival);
      activator(work, arrival).adopt(new Condensed(List.of(load)));
    } else {
      Table<?> staged = scan.stage(work);
      checkSlice(work, arrival, staged);
      load = enter(work, arrival);
      activator(work, arrival).activate(new Condensed(List.of(load)), staged);
    }
    return work.requests().receiptFrom(load);
  }

  private static void writeFirstLoad(Work work, Arrival arrival, NativeScan scan) {
    Table<?> active = work.table(Part.ACTIVE);
    scan.insert(
        work,
        active,
        FirstLoad.columns(work.store()),
        scanned -> FirstLoad.row(work.store(), scanned::value));
    arrival.options().progress().update("checking keys", 0, 0);
    boolean outsideSlice =
        outsideSlice(work, arrival, active)
            .filter(outside -> work.session().count(active, outside) > 0)
            .isPresent();
    if (arrival.records() == 0
        || outsideSlice
        || FirstLoad.repeatsKey(work, active, DSL.noCondition())) {
      throw new NeedsFold();
    }
  }

  private static Entry enter(Work work, Arrival arrival) {
    Draft draft =
        arrival
            .draft()
            .state(Request.State.WAITING)
            .allowMassDelete(arrival.options().allowsMassDelete());
    arrival.options().slice().ifPresent(draft::condition);
    return work.requests().enter(draft);
  }

  private static Activator activator(Work work, Arrival arrival) {
    // The load carries its own leave to delete; that does not extend to others that wait.
    return new Activator(
        work, false, arrival.options().progress(), "Nothing changed, and this load was withdrawn.");
  }

  private static void checkSlice(Work work, Arrival arrival, Table<?> records) {
    outsideSlice(work, arrival, records)
        .flatMap(outside -> arrival.locateFirst(work, records, outside))
        .ifPresent(
            place -> {
              throw new RefusedException(
                  ErrorCode.BAD_RECORD,
                  place
                      + ": the record lies outside the slice "
                      + arrival.options().slice().orElseThrow()
                      + ".\nNothing was loaded. Remove the record, or widen the slice.");
            });
  }

  private static Optional<Condition> outsideSlice(Work work, Arrival arrival, Table<?> records) {
    return arrival
        .options()
        .slice()
        .map(
            slice -> {
              for (String name : Conditions.parse(work.store(), slice).fields()) {
                if (arrival.records() > 0 && !arrival.sent().contains(work.store().field(name))) {
                  throw new RefusedException(
                      ErrorCode.BAD_CONDITION,
                      "The slice reads "
                          + name
                          + ", which the load does not send.\nNothing was loaded. Send that field, or choose another slice.");
                }
              }
              return Sql.isNotTrue(Conditions.onRows(work, slice, records));
            });
  }
}
