package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;
import static io.afterimage.benchmarks.job.Labels.FLOOR;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Items;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;

/** A large file, and as many Java records, into a write-optimized store. */
public final class WriteOptimizedJob {
  /** Makes 23.5 million rows of scale 1. */
  private static final BigDecimal GROWTH = new BigDecimal("3.92");

  private static final String ALONE = "CSV, one writer";
  private static final String PARALLEL = "CSV, a writer for each core";
  private static final String ONE_THREAD = "Java records, one writer";
  private static final String TWO_THREADS = "Java records, two writers";

  private final Bench bench;
  private final Workload workload;
  private final Section section;

  private WriteOptimizedJob(Bench bench) throws IOException, SQLException {
    this.bench = bench;
    workload = bench.workload(bench.scale().multiply(GROWTH));
    section = new Section("Write-optimized store", workload.answers().baseRows());
  }

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    return new WriteOptimizedJob(bench).measure();
  }

  private Section measure() throws IOException {
    long inFile = workload.answers().baseQuantity();
    long inRecords = new Items(workload.folder()).quantity();
    for (int run = 0; run < bench.runs(); run++) {
      append(ALONE, "append-alone", inFile);
      append(PARALLEL, "append", inFile);
      Floor.measure(bench, workload, section, PARALLEL);
      if (bench.includes("records")) {
        append(ONE_THREAD, "append-records", inRecords);
        append(TWO_THREADS, "append-records-twofold", inRecords);
      }
    }
    section.atMost(
        "CSV: time against the floor's",
        1.25,
        time(PARALLEL) / section.times().get(PARALLEL, FLOOR));
    section.atLeast(
        "CSV: speed of " + Runtime.getRuntime().availableProcessors() + " writers against one's",
        1.7,
        time(ALONE) / time(PARALLEL));
    section.atLeast(
        "Java records: speed of two writers against one's",
        1.7,
        time(ONE_THREAD) / time(TWO_THREADS));
    return section;
  }

  private void append(String row, String step, long quantity) throws IOException {
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      trial.run("create");
      section.measure(row, AFTERIMAGE, trial, step);
      trial.run("check").expectTable(workload.answers().baseRows(), quantity);
    }
  }

  private double time(String row) {
    return section.times().get(row, AFTERIMAGE);
  }
}
