package io.afterimage.reliability;

import io.afterimage.Warehouse;
import io.afterimage.error.RefusedException;
import io.afterimage.fixtures.history.History;
import io.afterimage.fixtures.history.StoreDriver;
import io.afterimage.model.StoreType;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The process that is killed. It reports that it is ready, and then each call that returned. */
final class Victim {
  static final String STORE = "victim";
  static final int STEPS = 40;

  private Victim() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    switch (arguments[0]) {
      case "history" -> runHistory(folder, Long.parseLong(arguments[2]), Path.of(arguments[3]));
      case "loads" -> load(folder, Long.parseLong(arguments[2]), Path.of(arguments[3]));
      default -> make(folder, arguments[2]);
    }
    Child.awaitParent();
  }

  static History history(long seed) {
    StoreType type =
        seed % 7 == 3
            ? StoreType.WRITE_OPTIMIZED
            : seed % 7 == 5 ? StoreType.DIRECT_UPDATE : StoreType.STANDARD;
    return History.random(seed, STORE, type, STEPS);
  }

  /** The engine of the warehouse of this number. On a server, each has a schema of its own. */
  static String engineOf(String engine, int number) {
    return engine.replace("currentSchema=", "currentSchema=made" + number + "_");
  }

  private static void runHistory(Path folder, long seed, Path scratch) {
    List<History.Step> steps = history(seed).steps();
    Warehouse warehouse = Warehouse.open(folder);
    StoreDriver driver = new StoreDriver(() -> warehouse, STORE, scratch);
    Child.report("ready");
    for (History.Step step : steps) {
      try {
        driver.perform(step);
        Child.report("done");
      } catch (RefusedException refusal) {
        Child.report("refused");
      }
    }
  }

  private static void load(Path folder, long seed, Path file) {
    Store store = Warehouse.open(folder).store(STORE);
    List<Tally> records = Tally.records(Tally.SEVERAL_BATCHES);
    LoadOptions options =
        store.definition().type() == StoreType.STANDARD
            ? LoadOptions.activating()
            : LoadOptions.defaults();
    Child.report("ready");
    for (long load = seed; load < seed + 1_000; load++) {
      if (load % 3 == 0) {
        store.load(FileInput.of(file), options.again());
      } else {
        store.load(records, options);
      }
      Child.report("done");
    }
  }

  /** The first takes seconds to load classes, so only later ones are hit where it matters. */
  private static void make(Path parent, String engine) {
    for (int number = 0; number < 1_000; number++) {
      Warehouse.create(parent.resolve("made" + number), engineOf(engine, number)).close();
      Child.report("done");
    }
  }
}
