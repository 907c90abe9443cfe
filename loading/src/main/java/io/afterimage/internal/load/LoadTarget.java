package io.afterimage.internal.load;

import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;

/** What one kind of store does with a load. */
public interface LoadTarget {

  /** Refuses options that do not suit the store, before anything is read. */
  void checkOptions(Work work, LoadOptions options);

  /** Refuses a request that cannot be replaced, before anything is read. */
  default void checkReplaceable(Work work, long request) {}

  /** How records get their package and record numbers. */
  default Numbering numbering(StoredObject store) {
    return Numbering.inArrivalOrder();
  }

  /** Whether the same records, loaded twice, would count twice. */
  boolean adds(Arrival arrival);

  /** Enters a load whose records are in the intake table, under the store's lock. */
  Receipt commit(Work work, Arrival arrival);

  /**
   * Loads files that the engine scans itself, through {@link Arrival#commit}.
   *
   * @throws NativeScan.Doubt if the Java reader must run after all
   */
  Receipt loadScanned(Arrival arrival, NativeScan scan);

  /** Hears that a load has committed. */
  default void committed(StoredObject store) {}
}
