package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The table of a write-optimized store, and its handle. */
public final class WriteOptimizedKind implements StoreKind {
  @Override
  public List<TableLayout> tables(StoredObject store) {
    List<TableLayout.Index> indexes = new ArrayList<>();
    indexes.add(new TableLayout.Index(Technical.ADDRESS, true));
    if (store.definition().unique()) {
      indexes.add(UniqueKeys.index(store));
    }
    return List.of(new TableLayout(store, Part.RECORDS, Technical.ALL, store.fields(), indexes));
  }

  /** The table also holds the packages of open loads, so SQL tools get a view without them. */
  @Override
  public void createViews(Work work) {
    Table<?> records = RecordTable.numbered(work, 0, Long.MAX_VALUE).table();
    work.session()
        .createView(
            work.table(Part.ACTIVE),
            DSL.select(Sql.fields(Sql.concat(Technical.ALL, work.store().columns()), records))
                .from(records));
  }

  @Override
  public void dropViews(Work work) {
    work.sql().execute("drop view {0}", work.table(Part.ACTIVE));
  }

  @Override
  public Store open(Catalog catalog, long object) {
    return new WriteOptimizedHandle(catalog, object);
  }
}
