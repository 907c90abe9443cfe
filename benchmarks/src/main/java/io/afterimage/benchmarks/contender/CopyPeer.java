package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.workload.SkewedTables;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Copies the sender to the PostgreSQL URL in the system property {@code engine}, a table at a time,
 * as a careful programmer would with JDBC: a streaming read, batches that the driver rewrites into
 * multi-row inserts, one commit a table, and the index afterwards. It verifies nothing.
 */
public final class CopyPeer {
  private static final int BATCH = 4_096;
  private static final String COLUMNS =
      "document, customer, material, currency, posted, quantity, amount, _request, _package, _record, _recordmode";
  private static final String DEFINITIONS =
      "document bigint, customer varchar, material varchar, currency varchar, posted date, quantity integer,"
          + " amount decimal(15,2), _request bigint, _package integer, _record bigint, _recordmode varchar";

  private CopyPeer() {}

  /** See {@link Steps}; the sender is the workload. */
  public static void main(String[] arguments) throws Exception {
    Steps.loadDuckDb();
    Steps.run(arguments, (step, sender, store) -> () -> copyAll(sender));
  }

  private static void copyAll(Path sender) throws SQLException {
    try (Connection from =
            DriverManager.getConnection(
                "jdbc:duckdb:"
                    + sender.resolve("afterimage.duckdb")
                    + ";jdbc_stream_results=true");
        Connection to =
            DriverManager.getConnection(
                System.getProperty("engine") + "&reWriteBatchedInserts=true");
        Statement ddl = to.createStatement()) {
      ddl.execute("create schema " + ddl.enquoteIdentifier(System.getProperty("schema"), true));
      to.setAutoCommit(false);
      for (int table = 1; table <= SkewedTables.COUNT; table++) {
        String target = SkewedTables.store(table) + "_records";
        ddl.execute("create table " + target + " (" + DEFINITIONS + ")");
        copy(from, SkewedTables.store(table) + "_active", to, target);
        ddl.execute("create unique index on " + target + " (_request, _package, _record)");
        to.commit();
      }
    }
  }

  /** From the view, since only that has the numbers of the records. */
  private static void copy(Connection from, String view, Connection to, String table)
      throws SQLException {
    try (Statement query = from.createStatement();
        ResultSet rows = query.executeQuery("select " + COLUMNS + " from " + view);
        PreparedStatement insert =
            to.prepareStatement(
                "insert into " + table + " values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
      int columns = rows.getMetaData().getColumnCount();
      for (long row = 1; rows.next(); row++) {
        for (int column = 1; column <= columns; column++) {
          insert.setObject(column, rows.getObject(column));
        }
        insert.addBatch();
        if (row % BATCH == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
  }
}
