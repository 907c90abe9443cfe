package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Feeds rows to a binary COPY. */
final class CopyWriter implements AutoCloseable {
  private static final int BUFFER = 1 << 18;

  private final CopyIn copy;
  private final FieldType[] types;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER).put(CopyFormat.HEADER);

  CopyWriter(CopyIn copy, List<Column> columns) {
    this.copy = copy;
    this.types = columns.stream().map(Column::type).toArray(FieldType[]::new);
  }

  void add(@Nullable Object[] row) throws SQLException {
    buffer.putShort((short) types.length);
    for (int i = 0; i < types.length; i++) {
      Object value = row[i];
      // Leaves room for the start of the next row, too.
      if (buffer.remaining()
          < CopyFormat.VALUE_BYTES + (value instanceof String text ? 3 * text.length() : 0)) {
        flush();
      }
      CopyFormat.put(buffer, value, types[i]);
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
