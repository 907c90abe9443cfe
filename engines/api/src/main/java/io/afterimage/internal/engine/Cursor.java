package io.afterimage.internal.engine;

import org.jspecify.annotations.Nullable;

/** The rows of a result, one at a time. */
public interface Cursor extends AutoCloseable {

  /** The next row in a new array, each value in the class of its type; null at the end. */
  @Nullable Object @Nullable [] next();

  @Override
  void close();
}
