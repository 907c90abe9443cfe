package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.PackedRows;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.record.RecordSink;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * Takes records from outside into a scratch table, numbered in arrival order. It has the columns of
 * the work's object, which needs no tables of its own, and {@link Technical#ALL}.
 */
public final class Reception implements RecordSink {
  private static final long BATCH_BYTES = 8L << 20;

  private final Work work;
  private final Table<?> table;
  private final List<Column> columns;
  private PackedRows batch;
  private long records;

  /** Starts taking records. */
  public Reception(Work work) {
    this.work = work;
    this.columns = Sql.concat(work.store().columns(), Technical.ALL);
    this.table = work.session().scratch(columns);
    this.batch = new PackedRows(columns);
  }

  /**
   * The records of a file.
   *
   * @param mayScan whether the engine may read it itself
   * @param reading reads it otherwise
   * @throws NativeScan.Doubt after which the transaction must start again, without that leave
   */
  public static Table<?> of(
      Work work, RecordFile file, boolean mayScan, Consumer<Reception> reading) {
    Optional<Columnar> engine =
        work.dialect().columnar().filter(one -> mayScan && file.layout().isPresent());
    if (engine.isPresent()) {
      try (NativeScan scan = NativeScan.start(file, engine.get())) {
        return scan.stage(work);
      }
    }
    Reception reception = new Reception(work);
    reading.accept(reception);
    return reception.finish();
  }

  @Override
  public void accept(RecordMode mode, @Nullable Object[] values) {
    batch.beginRow();
    int column = 0;
    while (column < values.length) {
      batch.set(column, values[column++]);
    }
    batch.setWhole(column++, 0);
    batch.setWhole(column++, records / Technical.PACKAGE_SIZE + 1);
    batch.setWhole(column++, records++ % Technical.PACKAGE_SIZE + 1);
    batch.set(column, mode.code());
    if (batch.bytes() >= BATCH_BYTES) {
      flush();
    }
  }

  /** The table of all records. */
  public Table<?> finish() {
    flush();
    work.session().analyze(table);
    return table;
  }

  private void flush() {
    if (batch.size() > 0) {
      work.session().append(table, columns, batch);
      batch = new PackedRows(columns);
    }
  }
}
