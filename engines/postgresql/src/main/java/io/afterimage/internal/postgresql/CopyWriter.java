package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Block;
import io.afterimage.internal.engine.Failures;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.postgresql.copy.CopyIn;

/** Feeds rows to a binary COPY. */
final class CopyWriter implements AutoCloseable {
  private static final int BUFFER = 1 << 18;

  private final CopyIn copy;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER).put(CopyFormat.HEADER);

  CopyWriter(CopyIn copy) {
    this.copy = copy;
  }

  void add(Block rows) throws SQLException {
    int size = rows.size();
    for (int row = 0; row < size; row++) {
      buffer.putShort((short) rows.width());
      for (int column = 0; column < rows.width(); column++) {
        boolean hasBytes = !rows.isPacked(column) && !rows.isEmpty(row, column);
        // Leaves room for the start of the next row, too.
        if (buffer.remaining()
            < CopyFormat.VALUE_BYTES + (hasBytes ? rows.length(row, column) : 0)) {
          flush();
        }
        CopyFormat.put(buffer, rows, row, column);
      }
    }
  }

  void end() throws SQLException {
    buffer.putShort(CopyFormat.END);
    flush();
    copy.endCopy();
  }

  /** A COPY that was left open would block the connection's rollback. */
  @Override
  public void close() {
    if (copy.isActive()) {
      Failures.closeQuietly(copy::cancelCopy);
    }
  }

  private void flush() throws SQLException {
    copy.writeToCopy(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}
