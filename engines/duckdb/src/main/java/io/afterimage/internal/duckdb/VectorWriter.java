package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Rows;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.duckdb.DuckDBWritableVector;

/** Fills a vector with one column of some Java rows. */
record VectorWriter(Rows rows, int column, int start, int count) {
  private static final int DIGITS_IN_INT = 9;
  private static final int DIGITS_IN_LONG = 18;

  void fill(DuckDBWritableVector vector, FieldType type) {
    ByteBuffer memory = DriverInternals.memoryToFill(vector);
    if (type.isText()) {
      if (!fillShortTexts(vector, memory)) {
        fillTexts(vector);
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      Object value = rows.get(start + i, column);
      if (value == null) {
        vector.setNull(i);
        continue;
      }
      switch (type.kind()) {
        case INTEGER -> memory.putInt(i * Integer.BYTES, (Integer) value);
        case BIGINT -> memory.putLong(i * Long.BYTES, (Long) value);
        case DATE -> memory.putInt(i * Integer.BYTES, (int) ((LocalDate) value).toEpochDay());
        case DOUBLE -> memory.putDouble(i * Double.BYTES, (Double) value);
        case DECIMAL -> putDecimal(vector, memory, i, (BigDecimal) value, type);
        case BOOLEAN -> vector.setBoolean(i, (Boolean) value);
        default -> vector.setTimestamp(i, LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
      }
    }
  }

  private static void putDecimal(
      DuckDBWritableVector vector, ByteBuffer memory, int row, BigDecimal value, FieldType type) {
    if (type.size() > DIGITS_IN_INT && type.size() <= DIGITS_IN_LONG) {
      memory.putLong(row * Long.BYTES, value.scaleByPowerOfTen(type.scale()).longValueExact());
    } else {
      vector.setBigDecimal(row, value);
    }
  }

  /** Gives up at the first text that is long or not ASCII. */
  private boolean fillShortTexts(DuckDBWritableVector vector, ByteBuffer memory) {
    for (int i = 0; i < count; i++) {
      String text = (String) rows.get(start + i, column);
      if (text == null) {
        vector.setNull(i);
        continue;
      }
      if (text.length() > DriverInternals.LONGEST_INLINE_TEXT) {
        return false;
      }
      int at = i * DriverInternals.TEXT_BYTES;
      memory.putInt(at, text.length());
      for (int c = 0; c < text.length(); c++) {
        if (text.charAt(c) > Byte.MAX_VALUE) {
          return false;
        }
        memory.put(at + Integer.BYTES + c, (byte) text.charAt(c));
      }
    }
    return true;
  }

  private void fillTexts(DuckDBWritableVector vector) {
    byte[][] texts = new byte[count][];
    for (int i = 0; i < count; i++) {
      if (rows.get(start + i, column) instanceof String text) {
        texts[i] = text.getBytes(StandardCharsets.UTF_8);
      } else {
        vector.setNull(i);
      }
    }
    vector.setStringUtf8Batch(0, texts);
  }
}
