package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;

/** Profiles the base file, and the store that holds it. Both must count the same. */
public final class ProfileJob {
  private ProfileJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload();
    Section section = new Section("Profile", workload.answers().baseRows());
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      trial.run("create", "base");
      for (int run = 0; run < bench.runs(); run++) {
        Facts file = section.measure("The file", AFTERIMAGE, trial, "profile-file");
        Facts store = section.measure("The store", AFTERIMAGE, trial, "profile-store");
        file.expect("rows", workload.answers().baseRows());
        store.expect("rows", workload.answers().baseRows());
        store.expect("distinct", file.number("distinct"));
      }
    }
    return section;
  }
}
