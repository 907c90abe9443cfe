package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;
import static io.afterimage.benchmarks.job.Labels.FLOOR;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Answers;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;

/** The base file once more, as a snapshot that changes nothing. */
public final class SnapshotJob {
  private static final String SNAPSHOT = "A snapshot that changes nothing";

  private SnapshotJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload();
    Answers answers = workload.answers();
    Section section = new Section("Snapshot", answers.baseRows());
    for (int run = 0; run < bench.runs(); run++) {
      try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
        trial.run("create", "base");
        Facts snapshot = section.measure(SNAPSHOT, AFTERIMAGE, trial, "snapshot");
        snapshot.expect("images", 0);
        snapshot.expect("unchanged", answers.baseRows());
        Facts held = trial.run("check");
        held.expectTable(answers.baseRows(), answers.baseQuantity());
        held.expectLogToAddUp();
      }
      Floor.measure(bench, workload, section, SNAPSHOT);
    }
    Measures times = section.times();
    section.atMost(
        "Time against the floor's",
        2,
        times.get(SNAPSHOT, AFTERIMAGE) / times.get(SNAPSHOT, FLOOR));
    return section;
  }
}
