package io.afterimage.internal.standard;

import io.afterimage.internal.activation.SourceCounts;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.FirstLoad;
import io.afterimage.internal.changelog.LogTables;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Refill;
import io.afterimage.store.Progress;
import io.afterimage.store.Store;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.Table;

/** The tables of a standard store, and its handle. */
public final class StandardKind implements StoreKind {
  /** The tables from which requests delete rows. */
  static final List<Part> SHRINKING =
      List.of(Part.ACTIVE, Part.QUEUE, Part.IMAGES, Part.KEPT, Part.SOURCES);

  @Override
  public List<TableLayout> tables(StoredObject store) {
    return Sql.concat(
        List.of(
            TableLayout.ofRecords(store, Part.QUEUE),
            TableLayout.ofRecords(store, Part.KEPT),
            SourceCounts.layout(store)),
        LogTables.of(store));
  }

  @Override
  public List<Extract> extracts(Work work, StoredTable table) {
    return FirstLoad.writtenOut(work, table);
  }

  @Override
  public void createViews(Work work) {
    LogTables.createView(work);
  }

  @Override
  public void dropViews(Work work) {
    LogTables.dropView(work);
  }

  @Override
  public void droppingField(Work work, StoredField field) {
    new LoadShelves(work).markRowsMadeBy(field);
  }

  @Override
  public void reshaped(Work work) {
    FirstLoad.reshaped(work);
  }

  @Override
  public Refill refill(Work work) {
    return new StandardRefill(work);
  }

  @Override
  public LoadTarget loads(Catalog catalog) {
    return new StandardLoads(catalog);
  }

  @Override
  public Store open(Catalog catalog, long object, Supplier<List<String>> drift) {
    return new StandardHandle(catalog, object, drift);
  }

  /**
   * Activates the loads that wait, within a transaction that holds the store.
   *
   * @param outcome what a refusal says became of the data
   */
  public static List<Entry> activate(Work work, boolean allowMassDelete, String outcome) {
    return new Activator(work, allowMassDelete, Progress.NONE, outcome).activateQueue();
  }

  /** Lets the engine reclaim what a request has deleted. */
  static void tidy(Catalog catalog, StoredObject store) {
    catalog.tidy(SHRINKING.stream().<Table<?>>map(store::table).toList());
  }
}
