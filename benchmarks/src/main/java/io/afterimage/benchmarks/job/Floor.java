package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;

/** The floor's time for the base file, which jobs hold their own against. */
final class Floor {
  private Floor() {}

  static void measure(Bench bench, Workload workload, Section section, String row)
      throws IOException {
    if (bench.includes(Contender.FLOOR)) {
      try (Trial floor = bench.trial(Contender.FLOOR, workload)) {
        section.measure(row, Labels.FLOOR, floor, "base");
        floor
            .run("check")
            .expectTable(workload.answers().baseRows(), workload.answers().baseQuantity());
      }
    }
  }
}
