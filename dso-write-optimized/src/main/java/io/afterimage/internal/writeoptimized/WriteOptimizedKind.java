package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Refill;
import io.afterimage.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Supplier;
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

  @Override
  public List<Extract> extracts(Work work, StoredTable table) {
    return List.of(
        table.table().equals(work.table(Part.RECORDS))
            ? RecordTable.withNumbers(work, table.columns())
            : Extract.of(table.table(), table.columns()));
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

  /** The loads whose records a store holds, in the order of their places. */
  public static List<Entry> standingLoads(Work work) {
    return new Positions(work)
        .loads().stream().sorted(Comparator.comparingLong(Entry::place)).toList();
  }

  /**
   * The records of some of those loads: the fields, {@link Technical#ALL} and {@link
   * Requests#PLACE}.
   */
  public static Table<?> records(Work work, List<Entry> loads) {
    LongSummaryStatistics positions = loads.stream().mapToLong(Entry::position).summaryStatistics();
    Table<?> records =
        RecordTable.numbered(work, positions.getMin() - 1, positions.getMax()).table();
    return DSL.select(
            Sql.fields(
                Sql.concat(
                    work.store().columns(), Sql.concat(Technical.ALL, List.of(Requests.PLACE))),
                records))
        .from(records)
        .where(
            Requests.PLACE
                .in(records)
                .between(
                    Sql.number(loads.get(0).place()),
                    Sql.number(loads.get(loads.size() - 1).place())))
        .asTable("appended");
  }

  @Override
  public Refill refill(Work work) {
    return new WriteOptimizedRefill(work);
  }

  @Override
  public LoadTarget loads(Catalog catalog) {
    return new WriteOptimizedLoads(catalog);
  }

  @Override
  public Store open(Catalog catalog, long object, Supplier<List<String>> drift) {
    return new WriteOptimizedHandle(catalog, object);
  }
}
