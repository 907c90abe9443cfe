package io.afterimage.benchmarks.contender;

import io.afterimage.MigrationOptions;
import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.benchmarks.workload.SkewedTables;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills a sender with {@link SkewedTables}, and migrates it. The system properties are {@code rows}
 * for the one, and {@code engine} and {@code jobs} for the other.
 */
public final class Mover {
  private Mover() {}

  /** See {@link Steps}; the sender is the workload. */
  public static void main(String[] arguments) throws Exception {
    Steps.loadDuckDb();
    Steps.run(
        arguments,
        (step, sender, store) ->
            switch (step) {
              case "fill" -> () -> fill(sender, store.resolve("items.csv"));
              case "migrate" -> () -> migrate(sender, store);
              default -> throw Steps.unknown(step);
            });
  }

  private static void fill(Path sender, Path file) throws SQLException {
    SkewedTables tables = new SkewedTables(Long.getLong("rows"));
    String model =
        IntStream.rangeClosed(1, SkewedTables.COUNT)
            .mapToObj(
                table ->
                    "  "
                        + SkewedTables.store(table)
                        + ": {type: write-optimized, fields: "
                        + SkewedTables.FIELDS
                        + "}\n")
            .collect(Collectors.joining("", "stores:\n", ""));
    try (Warehouse warehouse = Warehouse.open(sender);
        Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = db.createStatement()) {
      warehouse.apply(ModelFile.parse(model, "model.yaml"));
      for (int table = 1; table <= SkewedTables.COUNT; table++) {
        sql.execute(
            "copy (" + tables.query(table) + ") to '" + file.toString().replace("'", "''") + "'");
        warehouse.store(SkewedTables.store(table)).load(FileInput.of(file), LoadOptions.defaults());
      }
    }
  }

  /** The sender counts as held from before it is opened until it is closed. */
  private static void migrate(Path sender, Path receiver) {
    long start = System.nanoTime();
    try (Warehouse warehouse = Warehouse.open(sender)) {
      Runnable release =
          () -> {
            warehouse.close();
            Steps.fact("held", (System.nanoTime() - start) / 1e9);
          };
      warehouse.migrate(
          receiver,
          System.getProperty("engine"),
          MigrationOptions.defaults().jobs(Integer.getInteger("jobs")).onRelease(release));
    }
  }
}
