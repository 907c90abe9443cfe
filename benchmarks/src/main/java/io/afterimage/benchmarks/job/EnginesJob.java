package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** The three files, at a tenth of the scale, on Derby and on a throwaway PostgreSQL server. */
public final class EnginesJob {
  private EnginesJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload(bench.scale().movePointLeft(1));
    Section section = new Section("Other engines", workload.answers().baseRows());
    Optional<String> postgres =
        bench.includes("postgresql") ? DurablePostgres.start() : Optional.empty();
    for (int run = 0; run < bench.runs(); run++) {
      if (bench.includes("derby")) {
        load(bench, workload, section, "Derby", "derby");
      }
      if (postgres.isPresent()) {
        load(
            bench,
            workload,
            section,
            "PostgreSQL " + DurablePostgres.reset(postgres.get()),
            postgres.get());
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
}
