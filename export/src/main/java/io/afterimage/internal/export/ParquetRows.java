package io.afterimage.internal.export;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.export.RowWriter;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.Parquet;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.store.ResultColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Gathers rows in a DuckDB of their own, which spills to disk and then writes them as Parquet. */
public final class ParquetRows implements RowWriter {
  private static final Table<?> ROWS = Sql.table("result");
  private static final int BATCH_BYTES = 4 << 20;
  private static final int VALUE_BYTES = 16;
  private static final int BASE_MEGABYTES = 384;
  private static final int COLUMN_MEGABYTES = 2;

  private final Session session;
  private final List<Column> columns;
  private final Path file;
  private final List<@Nullable Object[]> batch = new ArrayList<>();
  private long batchBytes;
  private long largestRowBytes = 1;

  private ParquetRows(Session session, List<Column> columns, Path file) {
    this.session = session;
    this.columns = columns;
    this.file = file;
    set("temp_directory", file.resolveSibling("spill").toString());
    set("memory_limit", BASE_MEGABYTES + COLUMN_MEGABYTES * columns.size() + "MB");
    // Each further thread would hold row groups of its own, to keep their order.
    set("threads", "1");
    set("TimeZone", "UTC");
    session.createTable(ROWS, columns);
  }

  /** Begins a file. */
  public static RowWriter into(PendingFile file, List<ResultColumn> columns) {
    Engine engine = file.closedWithThis(duckDb().open("jdbc:duckdb:", true, Map.of()));
    return new ParquetRows(
        file.closedWithThis(engine.openSession()),
        columns.stream().map(column -> new Column(column.name(), column.type())).toList(),
        file.path());
  }

  @Override
  public void row(@Nullable Object[] cells) {
    batch.add(cells.clone());
    long bytes = 0;
    for (Object cell : cells) {
      bytes += VALUE_BYTES + (cell instanceof String text ? text.length() : 0);
    }
    largestRowBytes = Math.max(largestRowBytes, bytes);
    batchBytes += bytes;
    if (batchBytes >= BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public void end() {
    flush();
    session
        .dialect()
        .bulk()
        .parquet()
        .orElseThrow()
        .write(
            session,
            DSL.select(columns.stream().map(ParquetRows::written).toList()).from(ROWS),
            file,
            largestRowBytes,
            Parquet.Encoding.COMMON);
  }

  private void flush() {
    session.append(ROWS, columns, Rows.of(batch));
    batch.clear();
    batchBytes = 0;
  }

  private void set(String setting, String value) {
    session.sql().execute("set " + setting + " = {0}", Sql.text(value));
  }

  /** A timestamp is an instant, which Parquet marks as adjusted to UTC. */
  private static Field<Object> written(Column column) {
    return column.type().equals(FieldType.TIMESTAMP)
        ? DSL.field("cast({0} as timestamptz)", column.field()).as(column.name())
        : column.field();
  }

  private static EngineProvider duckDb() {
    return EngineProvider.named("duckdb")
        .orElseThrow(
            () ->
                new RefusedException(
                    ErrorCode.NOT_FOUND,
                    "Parquet is written by DuckDB, which is not here.\nNothing was written."
                        + " Add the artifact afterimage-engine-duckdb to the class path."));
  }
}
