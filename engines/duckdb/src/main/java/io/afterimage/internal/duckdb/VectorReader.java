package io.afterimage.internal.duckdb;

import io.afterimage.model.FieldType;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Makes Java values of one column's vectors. Dates and short texts recur, so they are shared. */
final class VectorReader {
  private static final int SLOT_BITS = 12;

  private final FieldType.Kind kind;
  private long[] recentBytes = new long[0];
  private @Nullable Object[] recent = new Object[0];
  private int mask;

  VectorReader(FieldType type) {
    this.kind = type.kind();
  }

  /** Adds the length of each long text to the count of its row. */
  void addTextBytes(DuckDBReadableVector vector, int[] bytes) {
    if (kind != FieldType.Kind.CODE && kind != FieldType.Kind.TEXT) {
      return;
    }
    ByteBuffer memory = DriverInternals.memoryOf(vector);
    for (int row = 0; row < bytes.length; row++) {
      int length = memory.getInt(row * DriverInternals.TEXT_BYTES);
      // The memory of a NULL may hold anything.
      if (length > DriverInternals.LONGEST_INLINE_TEXT && !vector.isNull(row)) {
        bytes[row] += length;
      }
    }
  }

  /** Fills a column of the rows with the vector's values from {@code first} on. */
  void read(DuckDBReadableVector vector, int first, @Nullable Object[][] rows, int column) {
    ByteBuffer memory = DriverInternals.memoryOf(vector);
    if (recent.length == 0) {
      recent = new Object[Math.min(1 << SLOT_BITS, Integer.highestOneBit(rows.length) * 2)];
      recentBytes = new long[2 * recent.length];
      mask = recent.length - 1;
    }
    for (int row = 0; row < rows.length; row++) {
      if (!vector.isNull(first + row)) {
        rows[row][column] = value(vector, memory, first + row);
      }
    }
  }

  private Object value(DuckDBReadableVector vector, ByteBuffer memory, int row) {
    return switch (kind) {
      case CODE, TEXT -> text(vector, memory, row);
      case DATE -> date(vector, memory, row);
      case INTEGER -> vector.getInt(row);
      case BIGINT -> vector.getLong(row);
      case DECIMAL -> vector.getBigDecimal(row);
      case DOUBLE -> vector.getDouble(row);
      case BOOLEAN -> vector.getBoolean(row);
      case TIMESTAMP -> vector.getLocalDateTime(row).toInstant(ZoneOffset.UTC);
    };
  }

  private Object date(DuckDBReadableVector vector, ByteBuffer memory, int row) {
    int day = memory.getInt(row * Integer.BYTES);
    Object known = recall(day & mask, day, 0);
    return known == null ? remember(day & mask, day, 0, vector.getLocalDate(row)) : known;
  }

  private Object text(DuckDBReadableVector vector, ByteBuffer memory, int row) {
    int start = row * DriverInternals.TEXT_BYTES;
    if (memory.getInt(start) > DriverInternals.LONGEST_INLINE_TEXT) {
      return vector.getString(row);
    }
    long low = memory.getLong(start);
    long high = memory.getLong(start + Long.BYTES);
    int slot = (int) ((low + high * 31) * 0x9E3779B97F4A7C15L >>> (Long.SIZE - SLOT_BITS)) & mask;
    Object known = recall(slot, low, high);
    return known == null ? remember(slot, low, high, vector.getString(row)) : known;
  }

  private @Nullable Object recall(int slot, long low, long high) {
    return recentBytes[2 * slot] == low && recentBytes[2 * slot + 1] == high ? recent[slot] : null;
  }

  private Object remember(int slot, long low, long high, Object value) {
    recentBytes[2 * slot] = low;
    recentBytes[2 * slot + 1] = high;
    recent[slot] = value;
    return value;
  }
}
