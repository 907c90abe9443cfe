package io.afterimage.internal.source;

import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file, in bounded memory. */
interface CellRows extends AutoCloseable {

  /** The next row, or null at the end. */
  @Nullable CellRow next();

  /** How far into the file the pass has come; an estimate, where the format hides that. */
  long bytesRead();

  @Override
  void close();
}
