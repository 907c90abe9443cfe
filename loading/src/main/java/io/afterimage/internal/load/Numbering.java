package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Technical;
import org.jspecify.annotations.Nullable;

/** Gives each record of one load its package and its number. Called by one thread at a time. */
public interface Numbering {

  /** The package of the next record. */
  int nextPackage(@Nullable Object[] values);

  /** The number of that record in its package. */
  long nextRecord(int packageNumber);

  /** Fills one package after the other. */
  static Numbering inArrivalOrder() {
    return new Numbering() {
      private long count;

      @Override
      public int nextPackage(@Nullable Object[] values) {
        return (int) (count / Technical.PACKAGE_SIZE) + 1;
      }

      @Override
      public long nextRecord(int packageNumber) {
        return count++ % Technical.PACKAGE_SIZE + 1;
      }
    };
  }
}
