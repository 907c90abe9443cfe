package io.afterimage.internal.writeoptimized;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.Intake;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.NativeScan;
import io.afterimage.internal.load.Numbering;
import io.afterimage.model.DeltaKind;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Optional;

/** Appends loads to a write-optimized store. Their entry in the catalog makes them visible. */
record WriteOptimizedLoads(Catalog catalog) implements LoadTarget {
  @Override
  public void checkOptions(Work work, LoadOptions options) {
    if (options.isSnapshot()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          work.store().name()
              + " is write-optimized and only appends, so it takes no --snapshot or --slice.\n"
              + "Nothing was loaded. Load the records without that, or use a standard store.");
    }
  }

  @Override
  public void checkReplaceable(Work work, long request) {
    Withdrawal.of(work, request, false, Request.State.REPLACED);
  }

  @Override
  public Numbering numbering(StoredObject store) {
    return store.definition().semanticKey().isEmpty()
        ? Numbering.inArrivalOrder()
        : new KeyRouting(store.definition());
  }

  @Override
  public boolean adds(Arrival arrival) {
    DeltaKind delta = arrival.store().definition().delta();
    return delta == DeltaKind.ADDITIVE || delta == DeltaKind.BEFORE_AND_AFTER;
  }

  @Override
  public Receipt commit(Work work, Arrival arrival) {
    replaced(work, arrival.options())
        .ifPresent(
            old -> {
              arrival.draft().target(old.named().id()).place(old.named().place());
              work.requests().setReplacedBy(old.loads(), arrival.id());
              old.run(arrival.id());
            });
    new UniqueKeys(work).refuseRepeats(arrival);
    return work.requests().receiptFrom(work.requests().enter(arrival.draft()));
  }

  @Override
  public Receipt loadScanned(Arrival arrival, NativeScan scan) {
    try (Intake intake = new Intake(catalog, arrival, numbering(arrival.store()))) {
      intake.fill(work -> RecordTable.appendScanned(work, arrival.id(), scan));
      return intake.commit(work -> commit(work, arrival));
    }
  }

  @Override
  public void committed(StoredObject store) {
    catalog.tidy(List.of(store.table(Part.RECORDS)));
  }

  private static Optional<Withdrawal> replaced(Work work, LoadOptions options) {
    return options
        .replaced()
        .map(request -> Withdrawal.of(work, request, false, Request.State.REPLACED));
  }
}
