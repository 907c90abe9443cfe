package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.workload.Columns;
import io.afterimage.benchmarks.workload.Item;
import io.afterimage.benchmarks.workload.Items;
import io.afterimage.benchmarks.workload.PricingSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * DuckDB's JDBC driver by itself: its row appender, a result set over the script's change log, and
 * query 1 on a flat table.
 */
public final class DriverPeer {
  /**
   * The images as Afterimage hands them out: by request and key, before ahead of after, old figures
   * negated.
   */
  private static final String IMAGES =
      """
      SELECT orderkey, linenumber, partkey, suppkey, returnflag, linestatus,
        shipdate, commitdate, receiptdate, shipinstruct, shipmode, note,
        if(old, -quantity, quantity), if(old, -extendedprice, extendedprice),
        if(old, -discount, discount), if(old, -tax, tax), request, image
      FROM (SELECT *, image IN ('before', 'deleted') AS old FROM changelog)
      """;

  private static final String ORDER = "ORDER BY request, orderkey, linenumber, NOT old";

  private DriverPeer() {}

  /** See {@link Steps}. */
  public static void main(String[] arguments) throws Exception {
    Steps.loadDuckDb();
    Steps.run(arguments, DriverPeer::prepare);
  }

  private static Steps.Timed prepare(String step, Path workload, Path store) throws IOException {
    String url = ScriptPeer.url(store);
    return switch (step) {
      case "records" -> {
        Items items = new Items(workload);
        yield () -> append(url, items);
      }
      case "read" -> () -> read(url, IMAGES + ORDER);
      case "read-unsorted" -> () -> read(url, IMAGES);
      case "base" -> () -> load(url, workload);
      case "summary" -> () -> summarize(url);
      case "check" -> () -> check(url);
      default -> throw Steps.unknown(step);
    };
  }

  private static void append(String url, Items items) throws SQLException {
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      sql.execute("BEGIN");
      sql.execute("CREATE TABLE items (" + Columns.DEFINITIONS + ")");
      try (DuckDBAppender rows = db.unwrap(DuckDBConnection.class).createAppender("items")) {
        for (long i = 0; i < items.count(); i++) {
          Item item = items.get(i);
          rows.beginRow()
              .append(item.orderkey())
              .append(item.linenumber())
              .append(item.partkey())
              .append(item.suppkey())
              .append(item.quantity())
              .append(item.extendedprice())
              .append(item.discount())
              .append(item.tax())
              .append(item.returnflag())
              .append(item.linestatus())
              .append(item.shipdate())
              .append(item.commitdate())
              .append(item.receiptdate())
              .append(item.shipinstruct())
              .append(item.shipmode())
              .append(item.note())
              .endRow();
        }
      }
      sql.execute("COMMIT");
    }
  }

  private static void read(String url, String query) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("jdbc_stream_results", "true");
    Checksum checksum = new Checksum();
    try (Connection db = DriverManager.getConnection(url, settings);
        Statement sql = db.createStatement();
        ResultSet row = sql.executeQuery(query)) {
      while (row.next()) {
        checksum.add(row.getLong(1));
        checksum.add(row.getInt(2));
        checksum.add(row.getLong(3));
        checksum.add(row.getLong(4));
        checksum.add(row.getString(5));
        checksum.add(row.getString(6));
        checksum.add(row.getObject(7));
        checksum.add(row.getObject(8));
        checksum.add(row.getObject(9));
        checksum.add(row.getString(10));
        checksum.add(row.getString(11));
        checksum.add(row.getString(12));
        checksum.add(row.getInt(13));
        checksum.add(row.getBigDecimal(14));
        checksum.add(row.getBigDecimal(15));
        checksum.add(row.getBigDecimal(16));
        checksum.add(Integer.signum(row.getInt(17)));
        checksum.add(row.getString(18).equals("new") ? 1 : 0);
        checksum.endImage();
      }
    }
    checksum.print();
  }

  private static void load(String url, Path workload) throws SQLException {
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      sql.execute("CREATE TABLE items AS FROM " + Columns.readCsv(workload, "base"));
    }
  }

  private static void summarize(String url) throws Exception {
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      Steps.median("query", () -> pricingSummary(sql));
      PricingSummary.facts(pricingSummary(sql)).forEach(Steps::fact);
    }
  }

  private static List<List<Object>> pricingSummary(Statement sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (ResultSet row = sql.executeQuery(PricingSummary.SQL)) {
      while (row.next()) {
        List<Object> values = new ArrayList<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
          values.add(row.getObject(i));
        }
        rows.add(values);
      }
    }
    return rows;
  }

  private static void check(String url) throws SQLException {
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      Steps.facts(sql, "SELECT count(*) AS \"rows\", sum(quantity) AS quantity FROM items");
    }
  }
}
