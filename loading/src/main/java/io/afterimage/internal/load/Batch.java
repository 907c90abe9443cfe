package io.afterimage.internal.load;

import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.PackedRows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.store.RecordMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records of one load that go to the engine together: the fields, then {@link Technical#ALL}. */
final class Batch {
  private static final int MOST_RECORDS = 16_384;
  private static final long MOST_BYTES = 16L << 20;

  /** A load that has proved large pays for fewer statements, by batches this many times as long. */
  private static final int GROWTH = 4;

  private final Arrival arrival;
  private final Numbering numbering;
  private final List<Column> columns;
  private final PackedRows rows;
  private final int mostRecords;

  /** An empty batch, for a load that has taken so many records. */
  Batch(Arrival arrival, Numbering numbering, long recordsSoFar) {
    this.arrival = arrival;
    this.numbering = numbering;
    this.columns = Sql.concat(arrival.store().columns(), Technical.ALL);
    this.rows = new PackedRows(columns);
    this.mostRecords = recordsSoFar < GROWTH * MOST_RECORDS ? MOST_RECORDS : GROWTH * MOST_RECORDS;
  }

  /** Adds the load's record of this index. */
  void add(long index, RecordMode mode, @Nullable Object[] values) {
    rows.beginRow();
    int column = 0;
    while (column < values.length) {
      rows.set(column, values[column++]);
    }
    rows.setWhole(column++, arrival.id());
    rows.setWhole(column++, numbering.packageOf(index, values));
    rows.setWhole(column++, numbering.recordOf(index));
    rows.set(column, mode.code());
  }

  boolean isFull() {
    return rows.size() >= mostRecords || rows.bytes() >= MOST_BYTES;
  }

  void writeTo(Session session, StoredObject store) {
    session.append(store.intake(), columns, rows);
  }
}
