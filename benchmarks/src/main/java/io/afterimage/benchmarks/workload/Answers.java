package io.afterimage.benchmarks.workload;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/**
 * What a contender must hold.
 *
 * @param baseRows the rows of the base file
 * @param baseQuantity their total quantity
 * @param rows the rows after all three files
 * @param quantity their total quantity
 * @param deltaImages the images that the 10% delta logs
 */
public record Answers(
    long baseRows, long baseQuantity, long rows, long quantity, long deltaImages) {
  /** Pins the generator: these change only if the files do. */
  private static final Map<Double, Answers> KNOWN =
      Map.of(
          1.0, new Answers(6_001_215, 153_078_795, 6_121_451, 156_522_112, 900_876),
          0.1, new Answers(600_572, 15_334_802, 612_760, 15_689_765, 89_605));

  // The two deltas share no key, and every change to a row raises its quantity.
  private static final String QUERY =
      """
      WITH sent AS (SELECT 'delta' AS file, * FROM %s UNION ALL SELECT 'tiny', * FROM %s),
      latest AS (
        SELECT file, orderkey, linenumber, max(if(recordmode = 'D', NULL, quantity)) AS quantity
        FROM sent GROUP BY ALL),
      keys AS (
        SELECT file, b.quantity AS was, if(file IS NULL, b.quantity, l.quantity) AS becomes
        FROM %s b FULL JOIN latest l USING (orderkey, linenumber))
      SELECT count(was), sum(was), count(becomes), sum(becomes),
        sum((was IS NOT NULL)::int + (becomes IS NOT NULL)::int)
          FILTER (file = 'delta' AND was IS DISTINCT FROM becomes)
      FROM keys
      """;

  /** Works them out from the files, by a way that no contender takes. */
  static Answers of(Path folder) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = db.createStatement();
        ResultSet row =
            sql.executeQuery(
                QUERY.formatted(
                    Columns.readCsv(folder, "delta"),
                    Columns.readCsv(folder, "tiny"),
                    Columns.readCsv(folder, "base")))) {
      row.next();
      return new Answers(
          row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5));
    }
  }

  boolean fit(double scale) {
    return KNOWN.containsKey(scale)
        ? equals(KNOWN.get(scale))
        : Math.abs(baseRows / (Workload.ROWS_AT_SCALE_ONE * scale) - 1) < 0.05;
  }
}
