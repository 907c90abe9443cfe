package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Rows;
import io.afterimage.model.FieldType;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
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
final class RowsFunction implements DuckDBTableFunction<RowsFunction.Batch, AtomicInteger, Object> {
  private final String name =
      "afterimage_rows_" + Long.toUnsignedString(new Random().nextLong(), 36);
  private final Map<Long, Batch> batches = new ConcurrentHashMap<>();
  private final AtomicLong handles = new AtomicLong();

  record Batch(List<Column> columns, Rows rows) {}

  void insert(Connection connection, String target, List<Column> columns, Rows rows)
      throws SQLException {

    long handle = handles.incrementAndGet();
    batches.put(handle, new Batch(columns, rows));
    try (Statement statement = connection.createStatement()) {
      statement.execute("insert into " + target + " from " + name + "(" + handle + ")");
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
  public AtomicInteger init(DuckDBTableFunctionInitInfo info) {
    return new AtomicInteger();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
    Batch batch = info.getBindData();
    AtomicInteger done = info.getInitData();
    int count = (int) Math.min(output.capacity(), batch.rows().size() - done.get());
    int start = done.getAndAdd(count);
    for (int column = 0; count > 0 && column < batch.columns().size(); column++) {
      new VectorWriter(batch.rows(), column, start, count)
          .fill(output.vector(column), batch.columns().get(column).type());
    }
    return count;
  }
}
