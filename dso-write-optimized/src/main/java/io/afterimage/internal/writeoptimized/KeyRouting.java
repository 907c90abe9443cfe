package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.load.Numbering;
import io.afterimage.model.StoreDefinition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends all records of one semantic key to the same package. A record's number is its place in the
 * whole load, which keeps the order of arrival and leads back to its line.
 */
final class KeyRouting implements Numbering {
  private static final int PACKAGE_BITS = 4;

  /** 2^32 over the golden ratio: the product's top bits depend on all bits of a hash. */
  private static final int SPREAD = 0x9E3779B9;

  private final int[] key;

  KeyRouting(StoreDefinition store) {
    this.key = store.semanticKey().stream().mapToInt(store.fieldNames()::indexOf).toArray();
  }

  @Override
  public int packageOf(long index, @Nullable Object[] values) {
    int hash = 0;
    for (int position : key) {
      hash = 31 * hash + Objects.hashCode(values[position]);
    }
    return ((hash * SPREAD) >>> (Integer.SIZE - PACKAGE_BITS)) + 1;
  }

  @Override
  public long recordOf(long index) {
    return index + 1;
  }
}
