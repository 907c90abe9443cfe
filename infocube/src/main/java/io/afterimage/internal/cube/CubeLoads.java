package io.afterimage.internal.cube;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.OpenLoads;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.NativeScan;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Takes loads into a cube. Their packages wait in its queue only until they commit. */
record CubeLoads(Catalog catalog) implements LoadTarget {
  @Override
  public void checkOptions(Work work, LoadOptions options) {
    if (options.isSnapshot()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          work.store().name()
              + " is a cube and only adds, so it takes no --snapshot or --slice.\n"
              + "Nothing was loaded. Use --replace, or load the snapshot into a standard store and transfer its changes.");
    }
  }

  @Override
  public void checkReplaceable(Work work, long request) {
    new CubeHistory(work).standingLoad(request);
  }

  @Override
  public boolean adds(Arrival arrival) {
    return true;
  }

  @Override
  public Receipt commit(Work work, Arrival arrival) {
    Table<?> queue = work.table(Part.QUEUE);
    Receipt receipt = enter(work, arrival, queue);
    OpenLoads.clearIntake(work, arrival.id());
    return receipt;
  }

  @Override
  public Receipt loadScanned(Arrival arrival, NativeScan scan) {
    return arrival.commit(work -> enter(work, arrival, scan.stage(work)));
  }

  @Override
  public void committed(StoredObject store) {
    catalog.tidy(CubeFacts.tables(store));
  }

  private static Receipt enter(Work work, Arrival arrival, Table<?> records) {
    refuseLongValues(Star.of(work), arrival, records);
    arrival
        .options()
        .replaced()
        .ifPresent(request -> new CubeHistory(work).replace(request, arrival.draft()));
    Field<Object> count =
        DSL.when(Technical.hasMode(records, RecordMode.BEFORE, RecordMode.REVERSE), Sql.number(-1))
            .otherwise(Sql.number(1));
    Table<?> rows =
        DSL.select(Sql.fields(work.store().columns(), records))
            .select(count.as(Star.COUNT.name()))
            .from(records)
            .where(Technical.ofRequest(records, arrival.id()))
            .asTable("loaded");
    return work.requests().receiptFrom(CubeFacts.add(work, arrival.draft(), rows));
  }

  /** Here, unlike among the cells, the value still has a line. */
  private static void refuseLongValues(Star star, Arrival arrival, Table<?> records) {
    for (StoredField dimension : star.dimensions()) {
      Sids sids = new Sids(star, dimension);
      sids.tooLong(records)
          .flatMap(tooLong -> arrival.locateFirst(star.work(), records, tooLong))
          .ifPresent(
              place -> {
                throw sids.refusal(place);
              });
    }
  }
}
