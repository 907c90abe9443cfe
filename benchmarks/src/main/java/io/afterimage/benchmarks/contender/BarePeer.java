package io.afterimage.benchmarks.contender;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The least that any command on DuckDB must do: start Java, open a database, and ask it once. */
public final class BarePeer {
  private BarePeer() {}

  /** Takes the database's file. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:".concat(arguments[0]));
        Statement sql = db.createStatement()) {
      sql.execute("SELECT 1");
    }
  }
}
