package io.afterimage.internal.directupdate;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.LogTables;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Refill;
import io.afterimage.store.Store;
import java.util.List;
import java.util.function.Supplier;

/**
 * The tables of a direct-update store, and its handle. Only open loads have records in the queue.
 */
public final class DirectUpdateKind implements StoreKind {
  @Override
  public List<TableLayout> tables(StoredObject store) {
    return Sql.concat(
        List.of(TableLayout.ofRecords(store, Part.QUEUE)),
        LogTables.of(store).stream().filter(table -> table.part() == Part.ACTIVE).toList());
  }

  @Override
  public Refill refill(Work work) {
    return new DirectUpdateRefill(work);
  }

  @Override
  public LoadTarget loads(Catalog catalog) {
    return new Upserts(catalog, false);
  }

  @Override
  public Store open(Catalog catalog, long object, Supplier<List<String>> drift) {
    return new DirectUpdateHandle(catalog, object);
  }
}
