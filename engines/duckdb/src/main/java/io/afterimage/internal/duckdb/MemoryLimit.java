package io.afterimage.internal.duckdb;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/**
 * Bounds DuckDB's memory. By itself it takes 80% of the machine's, which leaves too little for the
 * heap in a container, and keeps every block that it has written, so a load grows with its file.
 */
final class MemoryLimit {
  private static final String VARIABLE = "AFTERIMAGE_DUCKDB_MEMORY";

  /** A gigabyte for each core but at least two, within 60% of the machine's. */
  private static final String USUAL =
      "least(parse_formatted_bytes(current_setting('memory_limit')) * 3 // 4,"
          + " greatest(2, current_setting('threads')) << 30) || ' bytes'";

  private MemoryLimit() {}

  static void set(Connection connection, Map<String, String> environment) throws SQLException {
    String chosen = environment.getOrDefault(VARIABLE, "");
    if (!chosen.matches("(?i)([1-9]\\d{0,6} ?[MGT]i?B)?")) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE, VARIABLE + " is not an amount of memory. Write it as in 8GB.");
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute("set memory_limit = " + (chosen.isEmpty() ? USUAL : "'" + chosen + "'"));
    }
  }
}
