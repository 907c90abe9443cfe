package io.afterimage.benchmarks.contender;

import static io.afterimage.benchmarks.contender.LineItemCubes.NAMES;
import static io.afterimage.benchmarks.contender.LineItemCubes.SMALL;

import io.afterimage.Warehouse;
import io.afterimage.benchmarks.workload.PricingSummary;
import io.afterimage.store.Cube;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Query;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Feeds the cubes by deltas, queries the small one and rebuilds both, all in one open warehouse.
 * The system property {@code runs} says how often each is timed. Facts are named {@code CUBE-WHAT}.
 */
final class CubeFlow {
  private static final int RUNS = Integer.getInteger("runs", 1);

  private final Warehouse warehouse;
  private final Path workload;
  private final StandardStore store;

  private CubeFlow(Warehouse warehouse, Path workload) {
    this.warehouse = warehouse;
    this.workload = workload;
    warehouse.apply(LineItemCubes.model());
    store = warehouse.standardStore(LineItemStore.NAME);
  }

  static void run(Path workload, Path folder) throws Exception {
    try (Warehouse warehouse = Warehouse.open(folder)) {
      CubeFlow flow = new CubeFlow(warehouse, workload);
      flow.feed();
      flow.query();
      flow.rebuild();
    }
  }

  /** Each run ends by taking its deltas back, so the store is left equal to the base file. */
  private void feed() throws Exception {
    loadAndTransfer("base");
    for (int run = 1; run <= RUNS; run++) {
      long delta = loadAndTransfer("delta");
      loadAndTransfer("tiny");
      for (String cube : NAMES) {
        printTotals(cube, "fed");
        if (run == RUNS) {
          List<String> faults = warehouse.store(cube).check();
          faults.forEach(System.err::println);
          Steps.fact(cube + "-faults", faults.size());
        }
      }
      store.rollbackAndLater(delta);
      NAMES.forEach(warehouse::refresh);
    }
  }

  private long loadAndTransfer(String file) throws Exception {
    long load = store.load(Library.file(workload, file), LoadOptions.activating()).request();
    for (String cube : NAMES) {
      Steps.time(cube + "-" + file, () -> warehouse.transfer(LineItemCubes.transferInto(cube)));
    }
    return load;
  }

  private void query() throws Exception {
    warehouse.store(SMALL, Cube.class).compress();
    Steps.median("query", () -> LineItemCubes.pricingSummary(warehouse));
    PricingSummary.facts(LineItemCubes.pricingSummary(warehouse)).forEach(Steps::fact);
  }

  private void rebuild() throws Exception {
    for (String cube : NAMES) {
      for (int run = 0; run < RUNS; run++) {
        Steps.time(cube + "-rebuild", () -> warehouse.rebuild(cube));
        printTotals(cube, "rebuilt");
      }
      Steps.fact(cube + "-cells", warehouse.store(cube).rows().count());
    }
  }

  private void printTotals(String cube, String state) {
    Row totals = warehouse.query(cube).figures(Query.COUNT, "quantity").toList().get(0);
    Steps.fact(cube + "-" + state + "-rows", (Number) Objects.requireNonNull(totals.get(0)));
    Steps.fact(cube + "-" + state + "-quantity", (Number) Objects.requireNonNull(totals.get(1)));
  }
}
