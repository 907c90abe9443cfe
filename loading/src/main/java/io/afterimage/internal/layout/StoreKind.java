package io.afterimage.internal.layout;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Refill;
import io.afterimage.store.Store;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.Table;

/** What the warehouse needs to know of one kind of store. */
public interface StoreKind {

  /** The tables that a store of this definition has. */
  List<TableLayout> tables(StoredObject store);

  /** Those tables and whatever others it has or shares, so all that a copy of it needs. */
  default List<StoredTable> storedTables(Work work) {
    return tables(work.store()).stream().map(TableLayout::stored).toList();
  }

  /** The rows that a copy of one of those needs. */
  default List<Extract> extracts(Work work, StoredTable table) {
    return List.of(Extract.of(table.table(), table.columns()));
  }

  /** The tables or queries that show every stored value of a field, under its column's name. */
  default List<Table<?>> holding(Work work, StoredField field) {
    return tables(work.store()).stream()
        .filter(table -> table.fields().contains(field))
        .<Table<?>>map(TableLayout::table)
        .toList();
  }

  /** Makes whatever else a new store has besides its {@link #tables}. */
  default void created(Work work) {}

  /** Takes that, with all it holds, from one definition to the next. */
  default void altered(Work old, Work next) {}

  /** Drops that. */
  default void dropped(Work work) {}

  /** Makes the views over the store's tables. */
  default void createViews(Work work) {}

  /** Drops those views, before the tables change. */
  default void dropViews(Work work) {}

  /** Saves what the store needs to know of a field, before its columns are dropped. */
  default void droppingField(Work work, StoredField field) {}

  /** Renews what the store has derived from its rows, after their columns have changed. */
  default void reshaped(Work work) {}

  /** How a rebuild puts new loads in the place of old ones. */
  Refill refill(Work work);

  /** What it does with a load. */
  LoadTarget loads(Catalog catalog);

  /**
   * The handle that callers get.
   *
   * @param drift says how the store differs from a rebuild, if it is derived
   */
  Store open(Catalog catalog, long object, Supplier<List<String>> drift);
}
