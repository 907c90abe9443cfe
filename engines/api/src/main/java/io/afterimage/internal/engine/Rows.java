package io.afterimage.internal.engine;

import org.jspecify.annotations.Nullable;

/** A batch of rows on their way into a table. */
public interface Rows {

  /** How many there are. */
  int size();

  /** One value, in the class of its column's type. */
  @Nullable Object get(int row, int column);
}
