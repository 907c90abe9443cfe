package io.afterimage.internal.derby;

import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Micros;
import io.afterimage.model.FieldType;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result in a temporary file that vanishes with it, or with the process. */
final class Spool implements Cursor {
  private final DataInputStream input;
  private final List<FieldType> types;
  private long left;

  private Spool(FileChannel file, List<FieldType> types, long rows) {
    this.input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
    this.types = types;
    this.left = rows;
  }

  static Spool of(Cursor cursor, List<FieldType> types) {
    try {
      FileChannel file =
          FileChannel.open(
              Files.createTempFile("afterimage-", ".rows"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      try {
        long rows =
            writeAll(
                cursor,
                types,
                new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file))));
        return new Spool(file.position(0), types, rows);
      } catch (IOException | RuntimeException failure) {
        file.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  private static long writeAll(Cursor cursor, List<FieldType> types, DataOutputStream output)
      throws IOException {
    long rows = 0;
    for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
      for (int i = 0; i < row.length; i++) {
        Object value = row[i];
        output.writeBoolean(value != null);
        if (value != null) {
          write(output, value, types.get(i));
        }
      }
      rows++;
    }
    output.flush();
    return rows;
  }

  private static void write(DataOutputStream output, Object value, FieldType type)
      throws IOException {
    switch (type.kind()) {
      case INTEGER -> output.writeInt((Integer) value);
      case BIGINT -> output.writeLong((Long) value);
      case DOUBLE -> output.writeDouble((Double) value);
      case BOOLEAN -> output.writeBoolean((Boolean) value);
      case DATE -> output.writeLong(((LocalDate) value).toEpochDay());
      case TIMESTAMP -> output.writeLong(Micros.of((Instant) value));
      default -> {
        byte[] bytes = value.toString().getBytes(StandardCharsets.UTF_8);
        output.writeInt(bytes.length);
        output.write(bytes);
      }
    }
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    if (left == 0) {
      return null;
    }
    left--;
    try {
      @Nullable Object[] row = new Object[types.size()];
      for (int i = 0; i < row.length; i++) {
        row[i] = input.readBoolean() ? read(types.get(i)) : null;
      }
      return row;
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  private Object read(FieldType type) throws IOException {
    return switch (type.kind()) {
      case INTEGER -> input.readInt();
      case BIGINT -> input.readLong();
      case DOUBLE -> input.readDouble();
      case BOOLEAN -> input.readBoolean();
      case DATE -> LocalDate.ofEpochDay(input.readLong());
      case TIMESTAMP -> Micros.toInstant(input.readLong());
      case DECIMAL -> new BigDecimal(readText());
      case CODE, TEXT -> readText();
    };
  }

  private String readText() throws IOException {
    return new String(input.readNBytes(input.readInt()), StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    Failures.closeQuietly(input);
  }
}
