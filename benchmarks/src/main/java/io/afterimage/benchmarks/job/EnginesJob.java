package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Workload;
import io.afterimage.fixtures.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/** The three files, at a tenth of the scale, on Derby and on a throwaway PostgreSQL server. */
public final class EnginesJob {
  private static final String SCHEMA = "benchmark";

  private EnginesJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload(bench.scale().movePointLeft(1));
    Section section = new Section("Other engines", workload.answers().baseRows());
    Optional<String> postgres = bench.includes("postgresql") ? startPostgres() : Optional.empty();
    for (int run = 0; run < bench.runs(); run++) {
      if (bench.includes("derby")) {
        load(bench, workload, section, "Derby", "derby");
      }
      if (postgres.isPresent()) {
        load(bench, workload, section, "PostgreSQL " + reset(postgres.get()), postgres.get());
      }
    }
    return section;
  }

  private static void load(
      Bench bench, Workload workload, Section section, String column, String engine)
      throws IOException {
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload, "-Dengine=" + engine)) {
      section.times().add(Labels.CREATE, column, trial.run("create").seconds("create"));
      for (String file : Workload.FILES) {
        section.times().add(Labels.of(file), column, trial.run(file).seconds(file));
      }
      trial.run("check").expectThreeFiles(workload.answers());
    }
  }

  /** The URL of a server that, unlike the tests', writes durably. */
  static Optional<String> startPostgres() throws SQLException {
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
