package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.workload.Columns;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Hand-written SQL for this one table on DuckDB. It checks no value, keeps no load and numbers no
 * record.
 */
public final class ScriptPeer {
  private static final List<String> NAMES = Columns.NAMES;
  private static final List<String> VALUES = NAMES.subList(2, NAMES.size());

  private ScriptPeer() {}

  /** See {@link Steps}. */
  public static void main(String[] arguments) throws Exception {
    Steps.loadDuckDb();
    Steps.run(arguments, (step, workload, store) -> () -> run(step, workload, store));
  }

  static String url(Path store) {
    return "jdbc:duckdb:" + store.resolve("store.duckdb");
  }

  private static void run(String step, Path workload, Path store) throws SQLException {
    try (Connection db = DriverManager.getConnection(url(store));
        Statement sql = db.createStatement()) {
      sql.execute("BEGIN");
      switch (step) {
        case "base" -> load(sql, Columns.readCsv(workload, step));
        case "delta" -> apply(sql, Columns.readCsv(workload, step), 2);
        case "tiny" -> apply(sql, Columns.readCsv(workload, step), 3);
        case "check" -> check(sql);
        default -> throw Steps.unknown(step);
      }
      sql.execute("COMMIT");
    }
  }

  /** No primary-key index, which only costs time here: uniqueness is checked once. */
  private static void load(Statement sql, String csv) throws SQLException {
    sql.execute("CREATE TABLE active (" + Columns.DEFINITIONS + ")");
    sql.execute("CREATE TABLE changelog (request int, image text, " + Columns.DEFINITIONS + ")");
    sql.execute("INSERT INTO active FROM " + csv);
    try (ResultSet repeated =
        sql.executeQuery(
            "SELECT count(*) FROM (SELECT 1 FROM active GROUP BY orderkey, linenumber"
                + " HAVING count(*) > 1)")) {
      repeated.next();
      if (repeated.getLong(1) > 0) {
        throw new IllegalStateException("base.csv repeats a key");
      }
    }
    sql.execute("INSERT INTO changelog SELECT 1, 'new', * FROM active");
  }

  private static void apply(Statement sql, String csv, int request) throws SQLException {
    // Insertion order is preserved by default, so rowid is the order of the file.
    sql.execute("CREATE TEMP TABLE queue AS FROM " + csv);
    sql.execute(
        "DELETE FROM queue WHERE rowid NOT IN"
            + " (SELECT max(rowid) FROM queue GROUP BY orderkey, linenumber)");
    sql.execute(
        """
        CREATE TEMP TABLE diff AS
        SELECT %s, %s, a.rowid AS old_row, q.recordmode IS NOT DISTINCT FROM 'D' AS gone
        FROM queue q LEFT JOIN active a ON a.orderkey = q.orderkey AND a.linenumber = q.linenumber
        WHERE CASE WHEN q.recordmode = 'D' THEN a.orderkey IS NOT NULL
                   ELSE a.orderkey IS NULL OR %s END
        """
            .formatted(
                each(NAMES, "q.#", ", "),
                each(VALUES, "a.# AS old_#", ", "),
                each(VALUES, "a.# IS DISTINCT FROM q.#", " OR ")));
    sql.execute(
        """
        INSERT INTO changelog
        SELECT %1$d, if(gone, 'deleted', 'before'), orderkey, linenumber, %2$s
        FROM diff WHERE old_row IS NOT NULL
        UNION ALL
        SELECT %1$d, if(old_row IS NULL, 'new', 'after'), %3$s FROM diff WHERE NOT gone
        """
            .formatted(request, each(VALUES, "old_#", ", "), each(NAMES, "#", ", ")));
    // Delete and append, which is no slower than UPDATE.
    sql.execute("DELETE FROM active WHERE rowid IN (SELECT old_row FROM diff)");
    sql.execute(
        "INSERT INTO active SELECT " + each(NAMES, "#", ", ") + " FROM diff WHERE NOT gone");
  }

  private static void check(Statement sql) throws SQLException {
    Steps.facts(sql, "SELECT count(*) AS \"rows\", sum(quantity) AS quantity FROM active");
    Steps.facts(
        sql,
        """
        SELECT count(*) FILTER (request = 2) AS delta_images,
          sum(sign) AS log_rows, sum(sign * quantity) AS log_quantity
        FROM (SELECT *, if(image IN ('new', 'after'), 1, -1) AS sign FROM changelog)
        """);
  }

  private static String each(List<String> names, String pattern, String separator) {
    return names.stream()
        .map(name -> pattern.replace("#", name))
        .collect(Collectors.joining(separator));
  }
}
