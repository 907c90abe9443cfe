package io.afterimage.benchmarks.contender;

import io.afterimage.Warehouse;
import io.afterimage.benchmarks.workload.Columns;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.StandardStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Says what a warehouse holds. Its tables are added up as any SQL tool would, which is quicker than
 * reading them.
 */
final class WarehouseCheck {
  private WarehouseCheck() {}

  static void print(Path folder, String engine) throws SQLException {
    boolean standard;
    try (Warehouse warehouse = Warehouse.open(folder)) {
      DeltaStore store = warehouse.store(LineItemStore.NAME, DeltaStore.class);
      standard = store instanceof StandardStore;
      Steps.fact("rows", store.rows().count());
      Library.secondLoad(store)
          .ifPresent(load -> Steps.fact("delta_images", store.changes().of(load).count()));
    }
    try (Connection db = DriverManager.getConnection(url(folder, engine));
        Statement sql = db.createStatement()) {
      String rows = standard ? "\"lineitem_active\"" : "\"lineitem_records\"";
      Steps.facts(sql, "SELECT sum(CAST(\"quantity\" AS bigint)) AS \"quantity\" FROM " + rows);
      if (standard) {
        Steps.facts(
            sql,
            """
            SELECT sum(CASE WHEN "_recordmode" IN ('X', 'R') THEN -1 ELSE 1 END) AS "log_rows",
              sum(CAST("quantity" AS bigint)) AS "log_quantity"
            FROM "lineitem_changelog"
            """);
      }
      if (standard && engine.equals("duckdb")) {
        Steps.facts(
            sql,
            "SELECT sum(hash("
                + String.join(", ", Columns.NAMES)
                + ")) % 1000000000000037 AS digest FROM "
                + rows);
      }
    }
  }

  private static String url(Path folder, String engine) {
    return switch (engine) {
      case "duckdb" -> "jdbc:duckdb:" + folder.resolve("afterimage.duckdb");
      case "derby" -> "jdbc:derby:" + folder.resolve("derby");
      default -> engine;
    };
  }
}
