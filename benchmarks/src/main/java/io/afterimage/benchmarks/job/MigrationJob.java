package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.SkewedTables;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/** {@link SkewedTables} from DuckDB to a throwaway PostgreSQL server, with one job and several. */
public final class MigrationJob {
  private static final String WHOLE = "Whole migration";
  private static final String HELD = "Sender held";
  private static final String PEER = Contender.COPY.title();

  private MigrationJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    SkewedTables tables =
        new SkewedTables(
            bench.scale().multiply(BigDecimal.valueOf(SkewedTables.ROWS_AT_SCALE_ONE)).longValue());
    Section section =
        new Section(
            "Migration of " + SkewedTables.COUNT + " tables from DuckDB to PostgreSQL",
            tables.rows());
    Optional<String> postgres = DurablePostgres.start();
    if (postgres.isEmpty()) {
      return section;
    }
    String url = postgres.get();
    int several = Math.max(2, Runtime.getRuntime().availableProcessors());
    try (Trial home = bench.trial(Contender.MOVER, bench.folder())) {
      Path sender = home.store();
      try (Trial filling = bench.trial(Contender.MOVER, sender, "-Drows=" + tables.rows())) {
        filling.run("fill");
      }
      for (int run = 0; run < bench.runs(); run++) {
        for (int jobs : List.of(1, several)) {
          DurablePostgres.reset(url);
          try (Trial trial =
              bench.trial(Contender.MOVER, sender, "-Dengine=" + url, "-Djobs=" + jobs)) {
            Facts facts = section.measure(WHOLE, column(jobs), trial, "migrate");
            section.times().add(HELD, column(jobs), facts.seconds("held"));
          }
          expect(tables, url);
        }
        if (bench.includes(Contender.COPY)) {
          DurablePostgres.reset(url);
          try (Trial trial =
              bench.trial(
                  Contender.COPY,
                  sender,
                  "-Dengine=" + url,
                  "-Dschema=" + DurablePostgres.SCHEMA)) {
            section
                .times()
                .add(HELD, PEER, section.measure(WHOLE, PEER, trial, "copy").seconds("copy"));
          }
          expect(tables, url);
        }
      }
    }
    double best = section.times().get(WHOLE, column(several));
    section.atLeast("Speed against the JDBC copy", 5, section.times().get(WHOLE, PEER) / best);
    section.atMost(
        "Share of the time that the sender is held",
        0.33,
        section.times().get(HELD, column(several)) / best);
    return section;
  }

  private static String column(int jobs) {
    return jobs == 1 ? "1 job" : jobs + " jobs";
  }

  private static void expect(SkewedTables tables, String url) throws SQLException {
    long rows = 0;
    long quantity = 0;
    try (Connection db = DriverManager.getConnection(url);
        Statement sql = db.createStatement()) {
      for (int table = 1; table <= SkewedTables.COUNT; table++) {
        try (ResultSet sums =
            sql.executeQuery(
                "select count(_record), sum(quantity) from "
                    + SkewedTables.store(table)
                    + "_records")) {
          sums.next();
          rows += sums.getLong(1);
          quantity += sums.getLong(2);
        }
      }
    }
    if (rows != tables.rows() || quantity != tables.quantity()) {
      throw new IllegalStateException(
          "WRONG ANSWER: the receiver has " + rows + " rows with a quantity of " + quantity + ".");
    }
  }
}
