package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;

/** Takes the 10% delta out from under the small one. */
public final class RollbackJob {
  private static final String QUEUE = "Loading the 10% delta into the queue";
  private static final String ACTIVATION = "Its activation";
  private static final String BOTH = "Both together";
  private static final String ROLLBACK = "Its rollback, under the 1,000-row delta";

  private RollbackJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload();
    Section section = new Section("Rollback", workload.answers().baseRows());
    Measures times = section.times();
    Facts neverHadIt;
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      neverHadIt = trial.run("create", "base", "tiny", "check");
    }
    for (int run = 0; run < bench.runs(); run++) {
      try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
        trial.run("create", "base");
        Facts queue = section.measure(QUEUE, AFTERIMAGE, trial, "queue");
        Facts activation = section.measure(ACTIVATION, AFTERIMAGE, trial, "activate");
        times.add(BOTH, AFTERIMAGE, queue.seconds("queue") + activation.seconds("activate"));
        trial.run("tiny", "check").expectThreeFiles(workload.answers());
        section
            .measure(ROLLBACK, AFTERIMAGE, trial, "rollback")
            .expect("images", workload.answers().deltaImages());
        Facts held = trial.run("check");
        held.expectTable(neverHadIt.number("rows"), neverHadIt.number("quantity"));
        held.expect("digest", neverHadIt.number("digest"));
        held.expectLogToAddUp();
      }
    }
    section.atMost(
        "Time against the activation's",
        2,
        times.get(ROLLBACK, AFTERIMAGE) / times.get(ACTIVATION, AFTERIMAGE));
    return section;
  }
}
