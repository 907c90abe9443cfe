package io.afterimage.internal.source;

import io.afterimage.model.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Counts what comes out of one compressed file, and stops it at the limit. */
final class Expansion {
  private final long limit;
  private long expanded;

  /** An IOException, so that it passes through the parsers. */
  static final class Exceeded extends IOException {
    private static final long serialVersionUID = 1L;
  }

  Expansion(long compressedBytes) {
    this.limit = Math.max(Limits.EXPANDED_BYTES, compressedBytes * Limits.EXPANSION);
  }

  static Misfit misfit() {
    return new Misfit(
        "the file expands to more than "
            + Limits.EXPANDED_BYTES / 1_000_000
            + " MB and more than "
            + Limits.EXPANSION
            + " times its size, which is the limit",
        "If you trust it, unpack it, or save the workbook as CSV, and load that");
  }

  InputStream watch(InputStream expanding) {
    return new FilterInputStream(expanding) {
      @Override
      public int read() throws IOException {
        int next = in.read();
        count(next < 0 ? 0 : 1);
        return next;
      }

      @Override
      public int read(byte[] bytes, int start, int length) throws IOException {
        int read = in.read(bytes, start, length);
        count(Math.max(0, read));
        return read;
      }
    };
  }

  private void count(int bytes) throws Exceeded {
    expanded += bytes;
    if (expanded > limit) {
      throw new Exceeded();
    }
  }
}
