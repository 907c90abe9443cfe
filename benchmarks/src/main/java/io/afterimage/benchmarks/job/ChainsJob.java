package io.afterimage.benchmarks.job;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.afterimage.Warehouse;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.chain.ChainRun;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.FieldType;
import io.afterimage.model.Model;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Store;
import io.afterimage.store.StoreBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** What it costs to run work as the steps of a chain. */
public record ChainsJob(Section section, String column, Warehouse warehouse) {
  private static final int STEPS = 300;

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Section section = new Section("A chain of " + STEPS + " steps", STEPS);
    on(bench, section, "DuckDB", "duckdb");
    if (bench.includes("derby")) {
      on(bench, section, "Derby", "derby");
    }
    Optional<String> url =
        bench.includes("postgresql") ? DurablePostgres.start() : Optional.empty();
    if (url.isPresent()) {
      on(bench, section, "PostgreSQL " + DurablePostgres.reset(url.get()), url.get());
    }
    return section;
  }

  private static void on(Bench bench, Section section, String column, String engine)
      throws IOException {
    Path folder = Files.createTempDirectory("afterimage-chains");
    try (Warehouse warehouse = Warehouse.create(folder, engine)) {
      new ChainsJob(section, column, warehouse).measure(bench.runs());
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void measure(int runs) {
    Store store =
        warehouse.define(StoreBuilder.directUpdateStore("t").key("id", FieldType.INTEGER));
    AtomicInteger ids = new AtomicInteger();
    Runnable load =
        () -> store.load(List.of(Map.of("id", ids.incrementAndGet())), LoadOptions.defaults());
    warehouse.chains().register("nothing", call -> {});
    warehouse.chains().register("load", call -> load.run());
    warehouse.apply(
        Model.of()
            .with(
                chain("in_a_row", "nothing", true),
                chain("side_by_side", "nothing", false),
                chain("loads", "load", true)));
    for (int run = 0; run < runs; run++) {
      time("Empty steps, one after another", () -> succeed("in_a_row"));
      time("Empty steps, side by side", () -> succeed("side_by_side"));
      time("Steps that each load a row", () -> succeed("loads"));
      time(
          "The same loads with no chain", () -> IntStream.range(0, STEPS).forEach(i -> load.run()));
    }
    if (store.status().rows() != 2L * runs * STEPS) {
      throw new IllegalStateException("The steps did not each load one row");
    }
  }

  private void succeed(String chain) {
    ChainRun run = warehouse.chains().run(chain);
    if (run.isUnfinished()) {
      throw new IllegalStateException(run.error());
    }
  }

  private void time(String row, Runnable work) {
    long start = System.nanoTime();
    work.run();
    section.times().add(row, column, (System.nanoTime() - start) / 1e9);
  }

  private static ChainDefinition chain(String name, String code, boolean linked) {
    ChainStep[] steps = new ChainStep[STEPS];
    for (int i = 0; i < STEPS; i++) {
      ChainStep step = ChainStep.of("s" + i, ChainStep.Kind.JAVA, code);
      steps[i] = linked && i > 0 ? step.after("s" + (i - 1)) : step;
    }
    return ChainDefinition.of(name, steps);
  }
}
