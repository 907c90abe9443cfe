package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.PackedRows;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Fills a vector with one column of a page of rows. */
record VectorWriter(DuckDBWritableVector vector, PackedRows.Values values, int count) {
  private static final int DIGITS_IN_SHORT = 4;
  private static final int DIGITS_IN_INT = 9;

  void fill(FieldType type) {
    ByteBuffer memory = DriverInternals.memoryToFill(vector);
    if (values.isNumeric()) {
      fillNumbers(memory, width(type));
    } else if (!type.isText()) {
      fillWideDecimals();
    } else if (!fillShortTexts(memory)) {
      fillTexts();
    }
    BitSet nulls = values.nulls();
    for (int row = nulls.nextSetBit(0); row >= 0; row = nulls.nextSetBit(row + 1)) {
      vector.setNull(row);
    }
  }

  /** The bytes of a packed value in a vector. */
  static int width(FieldType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Byte.BYTES;
      case INTEGER, DATE -> Integer.BYTES;
      case DECIMAL -> {
        if (type.size() <= DIGITS_IN_SHORT) {
          yield Short.BYTES;
        }
        yield type.size() <= DIGITS_IN_INT ? Integer.BYTES : Long.BYTES;
      }
      default -> Long.BYTES;
    };
  }

  private void fillNumbers(ByteBuffer memory, int width) {
    long[] numbers = values.numbers();
    if (width == Long.BYTES) {
      memory.asLongBuffer().put(0, numbers, 0, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      switch (width) {
        case Integer.BYTES -> memory.putInt(row * Integer.BYTES, (int) numbers[row]);
        case Short.BYTES -> memory.putShort(row * Short.BYTES, (short) numbers[row]);
        default -> memory.put(row, (byte) numbers[row]);
      }
    }
  }

  private void fillWideDecimals() {
    for (int row = 0; row < count; row++) {
      if (values.objects()[row] instanceof BigDecimal decimal) {
        vector.setBigDecimal(row, decimal);
      }
    }
  }

  /** Gives up at the first text that is long or not ASCII. */
  private boolean fillShortTexts(ByteBuffer memory) {
    @Nullable Object[] texts = values.objects();
    for (int row = 0; row < count; row++) {
      if (texts[row] instanceof String text) {
        if (text.length() > DriverInternals.LONGEST_INLINE_TEXT) {
          return false;
        }
        int at = row * DriverInternals.TEXT_BYTES;
        memory.putInt(at, text.length());
        for (int c = 0; c < text.length(); c++) {
          if (text.charAt(c) > Byte.MAX_VALUE) {
            return false;
          }
          memory.put(at + Integer.BYTES + c, (byte) text.charAt(c));
        }
      }
    }
    return true;
  }

  private void fillTexts() {
    byte[][] texts = new byte[count][];
    for (int row = 0; row < count; row++) {
      if (values.objects()[row] instanceof String text) {
        texts[row] = text.getBytes(StandardCharsets.UTF_8);
      }
    }
    vector.setStringUtf8Batch(0, texts);
  }
}
