package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Locks;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBConnection;
import org.jooq.Table;

/** A connection to DuckDB, where every transaction sees one snapshot. */
final class DuckDbSession extends Session {
  private final RowsFunction rowsFunction;

  DuckDbSession(Connection connection, Locks locks, RowsFunction rowsFunction) {
    super(connection, DuckDbDialect.INSTANCE, locks);
    this.rowsFunction = rowsFunction;
  }

  @Override
  protected Cursor openCursor(String query, List<FieldType> types) throws SQLException {
    return new ChunkCursor(connection().unwrap(DuckDBConnection.class).prepare(query), types);
  }

  @Override
  protected void appendRows(String target, List<Column> columns, Rows rows) throws SQLException {
    rowsFunction.insert(connection(), target, columns, rows);
  }

  @Override
  public boolean isWasteful(Table<?> table) {
    return Vacuum.isWasteful(this, table);
  }

  @Override
  public void compact() {
    Vacuum.run(this);
  }
}
