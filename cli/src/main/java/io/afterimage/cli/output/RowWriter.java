package io.afterimage.cli.output;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Prints rows in one format. */
interface RowWriter {
  /** The array may be reused once this returns. */
  void row(@Nullable Object[] cells) throws IOException;

  /** Completes the output and hands it to the underlying writer. */
  void end() throws IOException;
}
