package io.afterimage.internal.directupdate;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.activation.Condensed;
import io.afterimage.internal.activation.Fold;
import io.afterimage.internal.activation.Records;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.OpenLoads;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.NativeScan;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import java.util.List;
import org.jooq.Table;

/**
 * Folds each load onto the rows as it commits, just as an activation would, but with no log.
 *
 * @param batches whether the loads are {@link Edits}
 */
record Upserts(Catalog catalog, boolean batches) implements LoadTarget {
  @Override
  public void checkOptions(Work work, LoadOptions options) {
    if (options.isSnapshot()) {
      throw refusal(
          work,
          "--snapshot or --slice",
          "Send the rows to remove with record mode D, or delete them by a condition");
    }
    if (options.replaced().isPresent()) {
      throw refusal(work, "--replace", "Load the corrected rows over the old ones");
    }
  }

  @Override
  public boolean adds(Arrival arrival) {
    return false;
  }

  @Override
  public Receipt commit(Work work, Arrival arrival) {
    Table<?> queue = work.table(Part.QUEUE);
    if (batches) {
      Edits.check(work, arrival);
    }
    Receipt receipt = apply(work, arrival, queue);
    OpenLoads.clearIntake(work, arrival.id());
    return receipt;
  }

  @Override
  public Receipt loadScanned(Arrival arrival, NativeScan scan) {
    return arrival.commit(work -> apply(work, arrival, scan.stage(work)));
  }

  @Override
  public void committed(StoredObject store) {
    catalog.tidy(List.of(store.table(Part.ACTIVE), store.table(Part.QUEUE)));
  }

  private static Receipt apply(Work work, Arrival arrival, Table<?> source) {
    Entry load = work.requests().enter(arrival.draft());
    Condensed alone = new Condensed(List.of(load));
    Fold.Result result =
        Fold.of(
            work,
            State.active(work),
            alone,
            Records.of(work, alone, source, null),
            "Nothing was loaded.");
    result.changes().apply();
    work.requests().setCounts(load, result.counts());
    return work.requests().receiptFrom(load);
  }

  private static RefusedException refusal(Work work, String option, String wayOut) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE,
        work.store().name()
            + " is a direct-update store, which takes no "
            + option
            + ".\nNothing was loaded. "
            + wayOut
            + ".");
  }
}
