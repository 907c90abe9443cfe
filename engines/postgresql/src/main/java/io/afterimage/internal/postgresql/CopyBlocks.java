package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Block;
import io.afterimage.internal.engine.Blocks;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** Reads a binary COPY, whose server sends each row as one message. */
final class CopyBlocks extends Blocks {
  private final CopyOut copy;
  private int header = CopyFormat.HEADER.length;

  CopyBlocks(CopyOut copy, List<FieldType> types) {
    super(types);
    this.copy = copy;
  }

  @Override
  protected boolean addRow(Block to) {
    try {
      for (byte[] message = nextMessage(); message != null; message = nextMessage()) {
        ByteBuffer in = ByteBuffer.wrap(message).position(header);
        header = 0;
        if (in.getShort() != CopyFormat.END) {
          for (int column = 0; column < to.width(); column++) {
            CopyFormat.take(in, to, to.type(column));
          }
          return true;
        }
      }
      return false;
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
