package io.afterimage.internal.duckdb;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.PackedRows;
import io.afterimage.internal.engine.Rows;
import io.afterimage.model.FieldType;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** A table function that fills DuckDB's vectors from Java rows: far quicker than its appender. */
final class RowsFunction implements DuckDBTableFunction<RowsFunction.Batch, Object, Object> {
  private static final int LONG_INSERT_ROWS = 20_000;
  private static final Duration START_WITHIN = Duration.ofMillis(1);
  private static final Duration PROGRESS_WITHIN = Duration.ofMillis(500);

  private final String name =
      "afterimage_rows_" + Long.toUnsignedString(new Random().nextLong(), 36);
  private final Map<Long, Batch> batches = new ConcurrentHashMap<>();
  private final AtomicLong handles = new AtomicLong();

  /** Rows on their way. */
  record Batch(List<Column> columns, PackedRows rows, AtomicInteger taken, CountDownLatch drained) {
    /** Sleeps while one of DuckDB's threads is taking the rows. Waking early costs only speed. */
    void awaitOtherThread() {
      Duration patience = START_WITHIN;
      int seen = 0;
      while (!Uninterruptibles.awaitUninterruptibly(drained, patience) && taken.get() > seen) {
        seen = taken.get();
        patience = PROGRESS_WITHIN;
      }
    }
  }

  void insert(Connection connection, String target, List<Column> columns, Rows rows)
      throws SQLException {
    long handle = handles.incrementAndGet();
    String insert = "insert into " + target + " from " + name + "(" + handle + ")";
    Batch batch =
        new Batch(
            columns, PackedRows.of(columns, rows), new AtomicInteger(), new CountDownLatch(1));
    batches.put(handle, batch);
    try {
      if (rows.size() >= LONG_INSERT_ROWS) {
        PendingStatement.run(connection, insert, batch::awaitOtherThread);
      } else {
        try (Statement statement = connection.createStatement()) {
          statement.execute(insert);
        }
      }
    } finally {
      batches.remove(handle);
    }
  }

  /** Before any transaction that is to see the function begins. */
  void register(Connection connection) throws SQLException {
    try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
      connection.setAutoCommit(true);
      builder
          .withName(name)
          .withParameter(DuckDBColumnType.BIGINT)
          .withFunction(this)
          .register(connection.unwrap(DuckDBConnection.class));
    }
  }

  @Override
  public Batch bind(DuckDBTableFunctionBindInfo info) throws SQLException {
    Batch batch = Objects.requireNonNull(batches.get(info.getParameter(0).getLong()));
    for (Column column : batch.columns()) {
      try (DuckDBLogicalType type = logicalType(column.type())) {
        info.addResultColumn(column.name(), type);
      }
    }
    return batch;
  }

  private static DuckDBLogicalType logicalType(FieldType type) throws SQLException {
    return switch (type.kind()) {
      case CODE, TEXT -> DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
      case DECIMAL -> DuckDBLogicalType.decimal(type.size(), type.scale());
      default -> DuckDBLogicalType.of(DuckDBColumnType.valueOf(type.kind().name()));
    };
  }

  @Override
  public Object init(DuckDBTableFunctionInitInfo info) {
    return info.<Batch>getBindData();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
    Batch batch = info.getBindData();
    int start = batch.taken().get();
    int count = Math.min(PackedRows.PAGE_ROWS, batch.rows().size() - start);
    batch.taken().set(start + count);
    if (count == 0) {
      batch.drained().countDown();
    }
    for (int column = 0; count > 0 && column < batch.columns().size(); column++) {
      new VectorWriter(output.vector(column), batch.rows().values(start, column), count)
          .fill(batch.columns().get(column).type());
    }
    return count;
  }
}
