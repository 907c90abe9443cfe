package io.afterimage.internal.migration;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jooq.Select;
import org.jspecify.annotations.Nullable;

/** Passes on the rows of a cursor, and tallies them. Backups keep its hash valid for good. */
final class Tallying implements Cursor {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final long EMPTY = 0x5851F42D4C957F2DL;
  private static final int DIGITS_IN_LONG = 18;

  private final Cursor source;
  private final FieldType[] types;
  private long rows;
  private long checksum;
  private long bytes;
  private long largestRow;

  Tallying(Cursor source, List<FieldType> types) {
    this.source = source;
    this.types = types.toArray(FieldType[]::new);
  }

  /** Tallies all rows of a query. */
  static Tallying over(Session session, Select<?> query, List<Column> columns) {
    List<FieldType> types = Column.types(columns);
    try (Tallying all = new Tallying(session.dialect().bulk().read(session, query, types), types)) {
      while (all.next() != null) {
        continue;
      }
      return all;
    }
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    @Nullable Object[] row = source.next();
    if (row != null) {
      long hash = 0;
      for (int i = 0; i < row.length; i++) {
        Object value = row[i];
        hash = value == null ? mix(~hash, EMPTY) : mix(hash + 1, hash(value, types[i]));
      }
      long size = Rows.bytes(row);
      rows++;
      checksum += mix(hash, 0);
      bytes += size;
      largestRow = Math.max(largestRow, size);
    }
    return row;
  }

  Tally tally() {
    return new Tally(rows, checksum);
  }

  long bytes() {
    return bytes;
  }

  long largestRow() {
    return largestRow;
  }

  @Override
  public void close() {
    source.close();
  }

  private static long hash(Object value, FieldType type) {
    return switch (type.kind()) {
      case CODE, TEXT -> hash((String) value);
      case INTEGER -> (Integer) value;
      case BIGINT -> (Long) value;
      case DOUBLE -> Double.doubleToLongBits((Double) value);
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case DATE -> ((LocalDate) value).toEpochDay();
      case TIMESTAMP -> mix(((Instant) value).getEpochSecond(), 0) + ((Instant) value).getNano();
      case DECIMAL -> hash(((BigDecimal) value).scaleByPowerOfTen(type.scale()));
    };
  }

  private static long hash(String text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = Long.rotateLeft((hash + text.charAt(i)) * MULTIPLIER, 29);
    }
    return hash;
  }

  private static long hash(BigDecimal whole) {
    return whole.precision() <= DIGITS_IN_LONG ? whole.longValue() : hash(whole.toPlainString());
  }

  private static long mix(long hash, long value) {
    long mixed = (hash * MULTIPLIER ^ value) * MULTIPLIER;
    return mixed ^ mixed >>> 32;
  }
}
