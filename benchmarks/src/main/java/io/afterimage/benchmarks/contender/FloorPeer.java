package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.workload.Columns;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * The least that any store must do: each file written once as Parquet, with no key, log or fsync.
 */
public final class FloorPeer {
  private FloorPeer() {}

  /** See {@link Steps}. */
  public static void main(String[] arguments) throws Exception {
    Steps.loadDuckDb();
    Steps.run(arguments, (step, workload, store) -> () -> run(step, workload, store));
  }

  private static void run(String step, Path workload, Path store) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = db.createStatement()) {
      if (step.equals("check")) {
        Steps.facts(
            sql,
            "SELECT count(*) AS \"rows\", sum(quantity) AS quantity FROM "
                + Columns.literal(store.resolve("base.parquet")));
      } else {
        sql.execute(
            "COPY (FROM "
                + Columns.readCsv(workload, step)
                + ") TO "
                + Columns.literal(store.resolve(step + ".parquet")));
      }
    }
  }
}
