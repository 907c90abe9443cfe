package io.afterimage.benchmarks.job;

import io.afterimage.fixtures.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/** The throwaway PostgreSQL server of the benchmarks. */
final class DurablePostgres {
  static final String SCHEMA = "benchmark";

  private DurablePostgres() {}

  /** The URL of a server that, unlike the tests', writes durably. */
  static Optional<String> start() throws SQLException {
    String url;
    try {
      url = PostgresServer.url(SCHEMA);
    } catch (TestAbortedException missing) {
      System.err.println("Leaving out PostgreSQL: " + missing.getMessage());
      return Optional.empty();
    }
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      sql.execute("ALTER SYSTEM SET fsync = on");
      sql.execute("ALTER SYSTEM SET full_page_writes = on");
      // The server reloads in the background.
      sql.execute("SELECT pg_reload_conf(), pg_sleep(1)");
    }
    return Optional.of(url);
  }

  /** Clears away the last run, and returns the server's version. */
  static String reset(String url) throws SQLException {
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      try (ResultSet fsync = sql.executeQuery("SHOW fsync")) {
        if (!fsync.next() || !fsync.getString(1).equals("on")) {
          throw new IllegalStateException("PostgreSQL did not turn fsync on.");
        }
      }
      sql.execute("DROP SCHEMA IF EXISTS " + SCHEMA + " CASCADE");
      sql.execute("CHECKPOINT");
      return db.getMetaData().getDatabaseMajorVersion()
          + "."
          + db.getMetaData().getDatabaseMinorVersion();
    }
  }
}
