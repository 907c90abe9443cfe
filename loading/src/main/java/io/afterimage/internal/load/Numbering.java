package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Technical;
import org.jspecify.annotations.Nullable;

/** Gives each record of one load its package and its number, from its index in the load. */
public interface Numbering {
  /** The package of a record. */
  int packageOf(long index, @Nullable Object[] values);

  /** Its number in that package. */
  long recordOf(long index);

  /** Fills one package after the other. */
  static Numbering inArrivalOrder() {
    return new Numbering() {
      @Override
      public int packageOf(long index, @Nullable Object[] values) {
        return (int) (index / Technical.PACKAGE_SIZE) + 1;
      }

      @Override
      public long recordOf(long index) {
        return index % Technical.PACKAGE_SIZE + 1;
      }
    };
  }
}
