package io.afterimage.internal.load;

import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records of one load that go to the engine together: the fields, then {@link Technical#ALL}. */
final class Batch implements Rows {
  private static final int MOST_RECORDS = 16_384;
  private static final long MOST_BYTES = 16L << 20;
  private static final int BYTES_PER_VALUE = 32;

  private final Long request;
  private final int fields;
  private final List<Numbered> records = new ArrayList<>();
  private long bytes;

  private record Numbered(
      Integer packageNumber, long record, String mode, @Nullable Object[] values) {}

  Batch(long request, int fields) {
    this.request = request;
    this.fields = fields;
  }

  /** Roughly the heap that a record takes. */
  static long weigh(@Nullable Object[] values) {
    long weight = (long) BYTES_PER_VALUE * values.length;
    for (Object value : values) {
      if (value instanceof String text) {
        weight += 2L * text.length();
      }
    }
    return weight;
  }

  void add(
      int packageNumber, long record, RecordMode mode, @Nullable Object[] values, long weight) {
    records.add(new Numbered(packageNumber, record, mode.code(), values));
    bytes += weight;
  }

  boolean isFull() {
    return records.size() >= MOST_RECORDS || bytes >= MOST_BYTES;
  }

  void writeTo(Session session, StoredObject store) {
    if (!records.isEmpty()) {
      session.append(store.intake(), Sql.concat(store.columns(), Technical.ALL), this);
    }
  }

  @Override
  public int size() {
    return records.size();
  }

  @Override
  public @Nullable Object get(int row, int column) {
    Numbered record = records.get(row);
    if (column < fields) {
      return record.values()[column];
    }
    return switch (column - fields) {
      case 0 -> request;
      case 1 -> record.packageNumber();
      case 2 -> record.record();
      default -> record.mode();
    };
  }
}
