package io.afterimage.internal.layout;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.Store;
import java.util.List;

/** What the warehouse needs to know of one kind of store. */
public interface StoreKind {

  /** The tables that a store of this definition has. */
  List<TableLayout> tables(StoredObject store);

  /** Makes the views over the store's tables. */
  default void createViews(Work work) {}

  /** Drops those views, before the tables change. */
  default void dropViews(Work work) {}

  /** Renews what the store has derived from its rows, after their columns have changed. */
  default void reshaped(Work work) {}

  /** The handle that callers get. */
  Store open(Catalog catalog, long object);
}
