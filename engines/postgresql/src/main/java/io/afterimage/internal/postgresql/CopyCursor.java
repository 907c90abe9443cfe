package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** Reads a binary COPY, whose server sends each row as one message. */
final class CopyCursor implements Cursor {
  private final CopyOut copy;
  private final FieldType[] types;
  private int header = CopyFormat.HEADER.length;

  CopyCursor(CopyOut copy, List<FieldType> types) {
    this.copy = copy;
    this.types = types.toArray(FieldType[]::new);
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    try {
      for (byte[] message = nextMessage(); message != null; message = nextMessage()) {
        ByteBuffer in = ByteBuffer.wrap(message).position(header);
        header = 0;
        if (in.getShort() != CopyFormat.END) {
          @Nullable Object[] row = new Object[types.length];
          for (int i = 0; i < row.length; i++) {
            row[i] = CopyFormat.get(in, types[i]);
          }
          return row;
        }
      }
      return null;
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  /** Reads past the rest: the driver's way to cancel leaves those rows in the connection. */
  @Override
  public void close() {
    Failures.closeQuietly(
        () -> {
          while (nextMessage() != null) {
            continue;
          }
        });
  }

  private byte @Nullable [] nextMessage() throws SQLException {
    return copy.isActive() ? copy.readFromCopy() : null;
  }
}
