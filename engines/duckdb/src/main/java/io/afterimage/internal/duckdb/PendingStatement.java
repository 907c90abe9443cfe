package io.afterimage.internal.duckdb;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBConnection;

/**
 * Runs a statement with a pause after its start. DuckDB's threads take its tasks from the start on,
 * and a caller who finds none left spins until they end, on a core that others could use. The
 * driver has the two halves, but only as private members: see {@link DriverInternals}.
 */
final class PendingStatement {
  private static final Field HANDLE = DriverInternals.field(DuckDBConnection.class, "connRef");
  private static final Method START = natively("pending_query", ByteBuffer.class, byte[].class);
  private static final Method FINISH = natively("execute_pending", ByteBuffer.class);
  private static final Method FREE_RESULT = natively("free_result", ByteBuffer.class);
  private static final Method RELEASE = natively("release_pending", ByteBuffer.class);

  private PendingStatement() {}

  /** No other thread may use or close the connection meanwhile. */
  static void run(Connection connection, String text, Runnable pause) throws SQLException {
    // The driver begins a transaction only with the first statement that it sees.
    try (Statement statement = connection.createStatement()) {
      statement.execute("select 1");
    }
    try {
      Object handle = HANDLE.get(connection.unwrap(DuckDBConnection.class));
      Object pending = START.invoke(null, handle, text.getBytes(StandardCharsets.UTF_8));
      try {
        pause.run();
        FREE_RESULT.invoke(null, FINISH.invoke(null, pending));
      } finally {
        RELEASE.invoke(null, pending);
      }
    } catch (ReflectiveOperationException failure) {
      throw DriverInternals.failure(failure);
    }
  }

  private static Method natively(String name, Class<?>... parameters) {
    return DriverInternals.method("org.duckdb.DuckDBNative", "duckdb_jdbc_" + name, parameters);
  }
}
