package io.afterimage.benchmarks.contender;

import io.afterimage.Warehouse;
import io.afterimage.benchmarks.workload.Columns;
import io.afterimage.benchmarks.workload.FormatSample;
import io.afterimage.benchmarks.workload.Items;
import io.afterimage.store.FileInput;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Profile;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Request;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Afterimage through its public API. Each step opens the warehouse and closes it. The system
 * property {@code engine} is as for {@link Warehouse#create}.
 */
public final class Library {
  private static final String ENGINE = System.getProperty("engine", "duckdb");
  private static final String REFRESH = "refresh-";

  private Library() {}

  /** See {@link Steps}. */
  public static void main(String[] arguments) throws Exception {
    if (ENGINE.equals("duckdb")) {
      Steps.loadDuckDb();
    }
    Steps.run(arguments, Library::prepare);
  }

  private static Steps.Timed prepare(String step, Path workload, Path folder) throws IOException {
    if (step.equals("create")) {
      return () -> Warehouse.create(folder, ENGINE).close();
    }
    if (step.equals("check")) {
      return () -> WarehouseCheck.print(folder, ENGINE);
    }
    if (step.equals("cubes")) {
      return () -> CubeFlow.run(workload, folder);
    }
    if (step.equals("profile-file")) {
      return () -> print(Warehouse.profile(file(workload, "base")));
    }
    Consumer<Warehouse> work = work(step, workload);
    return () -> {
      try (Warehouse warehouse = Warehouse.open(folder)) {
        work.accept(warehouse);
      }
    };
  }

  private static Consumer<Warehouse> work(String step, Path workload) throws IOException {
    if (step.startsWith(FormatSample.STEP)) {
      FileInput input = FormatSample.ofStep(step).input(workload);
      return warehouse ->
          warehouse.define(LineItemStore.standard()).load(input, LoadOptions.activating());
    }
    if (step.startsWith(REFRESH)) {
      return warehouse -> warehouse.refresh(step.substring(REFRESH.length()));
    }
    return switch (step) {
      case "base" ->
          warehouse ->
              warehouse
                  .define(LineItemStore.standard())
                  .load(file(workload, step), LoadOptions.activating());
      case "delta", "tiny" ->
          warehouse -> store(warehouse).load(file(workload, step), LoadOptions.activating());
      case "snapshot" ->
          warehouse ->
              print(
                  store(warehouse)
                      .load(file(workload, "base"), LoadOptions.activating().snapshot()));
      case "profile-store" -> warehouse -> print(warehouse.profile(LineItemStore.NAME));
      case "queue" ->
          warehouse -> store(warehouse).load(file(workload, "delta"), LoadOptions.defaults());
      case "activate" -> warehouse -> print(store(warehouse).activate());
      case "rollback" ->
          warehouse -> print(store(warehouse).rollback(secondLoad(store(warehouse)).orElseThrow()));
      case "records" -> {
        Items items = new Items(workload);
        yield warehouse ->
            add(warehouse.define(LineItemStore.standard()), LoadOptions.defaults(), items, 1);
      }
      case "read" -> warehouse -> read(store(warehouse));
      case "append" ->
          warehouse ->
              warehouse
                  .define(LineItemStore.writeOptimized())
                  .load(file(workload, "base"), LoadOptions.defaults());
      case "append-alone" ->
          warehouse ->
              warehouse
                  .define(LineItemStore.writeOptimized())
                  .load(file(workload, "base"), LoadOptions.defaults().writers(1));
      case "append-records", "append-records-twofold" -> {
        Items items = new Items(workload);
        int threads = step.equals("append-records") ? 1 : 2;
        // No writer in the background, so that each adding thread is one writer.
        LoadOptions options = LoadOptions.defaults().writers(1);
        yield warehouse ->
            add(warehouse.define(LineItemStore.writeOptimized()), options, items, threads);
      }
      default -> throw Steps.unknown(step);
    };
  }

  /** The load of the 10% delta, in a store that had the three files. */
  static Optional<Long> secondLoad(Store store) {
    return store.requests().stream()
        .filter(request -> request.kind() == Request.Kind.LOAD)
        .skip(1)
        .map(Request::id)
        .findFirst();
  }

  private static StandardStore store(Warehouse warehouse) {
    return warehouse.standardStore(LineItemStore.NAME);
  }

  static FileInput file(Path workload, String name) {
    return FileInput.of(workload.resolve(name + ".csv"));
  }

  private static void print(Receipt receipt) {
    Steps.fact("images", receipt.counts().images());
    Steps.fact("unchanged", receipt.counts().unchanged());
  }

  /** One load, of which each thread adds an equal share. */
  private static void add(Store store, LoadOptions options, Items items, int threads) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try (Load load = store.beginLoad(options)) {
      List<CompletableFuture<Void>> shares = new ArrayList<>();
      for (int thread = 0; thread < threads; thread++) {
        LongStream positions =
            LongStream.range(
                items.count() * thread / threads, items.count() * (thread + 1) / threads);
        shares.add(
            CompletableFuture.runAsync(
                () -> positions.forEach(position -> load.add(items.get(position))), pool));
      }
      shares.forEach(CompletableFuture::join);
      load.commit();
    } finally {
      pool.shutdown();
    }
  }

  private static void read(StandardStore store) {
    Checksum checksum = new Checksum();
    int fields = Columns.NAMES.size();
    store
        .changes()
        .forEach(
            image -> {
              for (int i = 0; i < fields; i++) {
                checksum.add(image.row().get(i));
              }
              // Request ids differ from the script's, so they are touched but not compared.
              checksum.add(Long.signum(image.request()));
              checksum.add(image.mode() == RecordMode.NEW ? 1 : 0);
              checksum.endImage();
            });
    checksum.print();
  }

  private static void print(Profile profile) {
    Steps.fact("rows", profile.rows());
    Steps.fact("distinct", profile.columns().stream().mapToLong(Profile.Column::distinct).sum());
  }
}
