package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;

import io.afterimage.benchmarks.contender.LineItemCubes;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Answers;
import io.afterimage.benchmarks.workload.PricingSummary;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Deltas into two cubes against their rebuilds, and TPC-H query 1 against a flat table. */
public final class CubeJob {
  private static final BigDecimal WARM_UP_SCALE = new BigDecimal("0.01");
  private static final String REBUILD = "Rebuild";
  private static final String QUERY = "TPC-H query 1, uncached";
  private static final String CUBE = "Small cube, fed by deltas and compressed";
  private static final String FLAT = "Flat DuckDB table";

  private CubeJob() {}

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload();
    Section section = new Section("Cubes", workload.answers().baseRows());
    Facts flow;
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload, "-Druns=" + bench.runs())) {
      flow = trial.runWarm(bench.workload(WARM_UP_SCALE), List.of("cubes"));
    }
    flow.peakMegabytes().ifPresent(peak -> section.memory().add("The whole job", AFTERIMAGE, peak));
    Measures transfers =
        section.add(Measures.seconds("Milliseconds in a warm, open warehouse, with the commit"));
    for (String cube : LineItemCubes.NAMES) {
      List<Facts> runs = flow.lastRuns(bench.runs());
      flow.expect(cube + "-faults", 0);
      runs.forEach(run -> verify(run, cube, workload.answers()));
      transfers(section, transfers, runs, cube);
    }
    query(bench, workload, section, flow);
    return section;
  }

  private static void verify(Facts run, String cube, Answers answers) {
    run.expect(cube + "-fed-rows", answers.rows());
    run.expect(cube + "-fed-quantity", answers.quantity());
    run.expect(cube + "-rebuilt-rows", answers.baseRows());
    run.expect(cube + "-rebuilt-quantity", answers.baseQuantity());
  }

  private static void transfers(Section section, Measures times, List<Facts> runs, String cube) {
    String title = cube.equals(LineItemCubes.SMALL) ? "Small cube" : "Detailed cube";
    String column =
        String.format(Locale.ROOT, "%s, %,d cells", title, runs.get(0).number(cube + "-cells"));
    for (Facts run : runs) {
      times.add(REBUILD, column, 1000 * run.seconds(cube + "-rebuild"));
      times.add(Labels.DELTA, column, 1000 * run.seconds(cube + "-delta"));
      times.add(Labels.TINY, column, 1000 * run.seconds(cube + "-tiny"));
    }
    double rebuild = times.get(REBUILD, column);
    section.atLeast(
        title + ", 10% delta: speed against a rebuild",
        4,
        rebuild / times.get(Labels.DELTA, column));
    section.atLeast(
        title + ", 1,000-row delta: speed against a rebuild",
        10,
        rebuild / times.get(Labels.TINY, column));
  }

  private static void query(Bench bench, Workload workload, Section section, Facts flow)
      throws IOException {
    Measures times = section.add(Measures.seconds("Milliseconds, warm, median"));
    times.add(QUERY, CUBE, 1000 * flow.seconds("query"));
    Facts flat;
    try (Trial trial = bench.trial(Contender.DRIVER, workload)) {
      flat = trial.run("base", "summary");
    }
    times.add(QUERY, FLAT, 1000 * flat.seconds("query"));
    // Every scale has the published groups. Six places hold all digits of the sums.
    PricingSummary.facts(PricingSummary.published())
        .forEach(
            (name, published) -> {
              flow.expect(name, flat.get(name), 6);
              if (bench.scale().compareTo(BigDecimal.ONE) == 0) {
                flow.expect(name, published, 2);
              }
            });
    section.atLeast(
        "Query 1: speed against the flat table",
        10,
        times.get(QUERY, FLAT) / times.get(QUERY, CUBE));
  }
}
