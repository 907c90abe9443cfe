package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;

/**
 * A connection with the queries that it has prepared. DuckDB takes as long to parse and prepare a
 * query as to answer a small one, so lines outlive their sessions.
 */
final class Line {
  private static final int KEPT_QUERIES = 16;

  private final Connection connection;
  private final Map<List<Object>, DuckDBPreparedStatement> idle = new LinkedHashMap<>();
  private int lent;

  Line(Connection connection) {
    this.connection = connection;
  }

  Connection connection() {
    return connection;
  }

  /** Streams a query. DuckDB plans it afresh each time, so it sees tables as they are now. */
  synchronized Cursor cursor(String query, List<FieldType> types, Consumer<Statement> onStart)
      throws SQLException {
    List<Object> key = List.of(query, types);
    DuckDBPreparedStatement known = idle.remove(key);
    DuckDBPreparedStatement statement =
        known != null ? known : connection.unwrap(DuckDBConnection.class).prepare(query);
    lent++;
    onStart.accept(statement);
    return new ChunkCursor(statement, types, () -> keep(key, statement));
  }

  /**
   * Readies it for another session, after its rollback. Not if it is closed, or has a result open.
   */
  synchronized boolean reset() {
    try {
      connection.setAutoCommit(true);
      return lent == 0;
    } catch (SQLException closed) {
      return false;
    }
  }

  private synchronized void keep(List<Object> key, DuckDBPreparedStatement statement) {
    lent--;
    DuckDBPreparedStatement surplus = idle.put(key, statement);
    if (surplus == null && idle.size() > KEPT_QUERIES) {
      surplus = idle.remove(idle.keySet().iterator().next());
    }
    if (surplus != null) {
      Failures.closeQuietly(surplus);
    }
  }
}
