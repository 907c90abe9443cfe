package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;
import static io.afterimage.benchmarks.job.Labels.DRIVER;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Items;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;

/** Java records in and images out, against DuckDB's row appender and result set. */
public final class JavaJob {
  private static final String LOAD = "Loading records from one thread";
  private static final String WARM_LOAD = "The same, in a process that has loaded before";
  private static final BigDecimal WARM_UP_SCALE = new BigDecimal("0.1");
  private static final String READ = "Reading the images of the three files";

  private JavaJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload();
    Section section = new Section("Java records and images", workload.answers().baseRows());
    load(bench, workload, section);
    for (int run = 0; run < bench.runs(); run++) {
      loadWarm(bench, workload, section, Contender.AFTERIMAGE, List.of("create", "records"));
      if (bench.includes(Contender.DRIVER)) {
        loadWarm(bench, workload, section, Contender.DRIVER, List.of("records"));
      }
    }
    read(bench, workload, section);
    Measures times = section.times();
    section.atLeast(
        "Loading, running process: speed against the row appender's",
        3,
        times.get(WARM_LOAD, DRIVER) / times.get(WARM_LOAD, AFTERIMAGE));
    section.atLeast(
        "Loading, fresh process: speed against the row appender's",
        3,
        times.get(LOAD, DRIVER) / times.get(LOAD, AFTERIMAGE));
    section.atLeast(
        "Reading: speed against the result set's",
        3,
        times.get(READ, DRIVER) / times.get(READ, AFTERIMAGE));
    return section;
  }

  /** The appender knows no key and no log, so its match is the load into the queue. */
  private static void load(Bench bench, Workload workload, Section section) throws IOException {
    Items items = new Items(workload.folder());
    for (int run = 0; run < bench.runs(); run++) {
      try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
        trial.run("create");
        section.measure(LOAD, AFTERIMAGE, trial, "records");
        section.measure("Activating them", AFTERIMAGE, trial, "activate");
        trial.run("check").expectTable(items.count(), items.quantity());
      }
      if (bench.includes(Contender.DRIVER)) {
        try (Trial trial = bench.trial(Contender.DRIVER, workload)) {
          section.measure(LOAD, DRIVER, trial, "records");
          trial.run("check").expectTable(items.count(), items.quantity());
        }
      }
    }
  }

  /**
   * Records come from an application, which has mostly loaded its classes and compiled its loops.
   */
  private static void loadWarm(
      Bench bench, Workload workload, Section section, Contender contender, List<String> steps)
      throws IOException, SQLException {
    try (Trial trial = bench.trial(contender, workload)) {
      Facts facts = trial.runWarm(bench.workload(WARM_UP_SCALE), steps);
      section.times().add(WARM_LOAD, contender.title(), facts.seconds("records"));
      if (contender == Contender.AFTERIMAGE) {
        trial.run("activate");
      }
      Items items = new Items(workload.folder());
      trial.run("check").expectTable(items.count(), items.quantity());
    }
  }

  /** The driver reads once even when it is left out, since its checksum is the right answer. */
  private static void read(Bench bench, Workload workload, Section section) throws IOException {
    try (Trial afterimage = bench.trial(Contender.AFTERIMAGE, workload);
        Trial script = bench.trial(Contender.SCRIPT, workload);
        Trial driver = bench.trial(Contender.DRIVER, workload)) {
      afterimage
          .run("create", "base", "delta", "tiny", "check")
          .expectThreeFiles(workload.answers());
      script.run("base", "delta", "tiny", "check").expectThreeFiles(workload.answers());
      Files.move(script.store(), driver.store(), StandardCopyOption.REPLACE_EXISTING);
      Facts right = driver.run("read");
      for (int run = 0; run < bench.runs(); run++) {
        Facts read = section.measure(READ, AFTERIMAGE, afterimage, "read");
        read.expect("images", right.number("images"));
        read.expect("checksum", right.number("checksum"));
        if (bench.includes(Contender.DRIVER)) {
          section
              .measure(READ, DRIVER, driver, "read")
              .expect("checksum", right.number("checksum"));
          section
              .measure("The same, in no promised order", DRIVER, driver, "read-unsorted")
              .expect("images", right.number("images"));
        }
      }
    }
  }
}
