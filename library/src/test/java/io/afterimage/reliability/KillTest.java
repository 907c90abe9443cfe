package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.Warehouse;
import io.afterimage.fixtures.history.History;
import io.afterimage.fixtures.history.StoreDriver;
import io.afterimage.fixtures.operation.Operation;
import io.afterimage.fixtures.operation.Outcome;
import io.afterimage.fixtures.operation.View;
import io.afterimage.model.Model;
import io.afterimage.model.StoreType;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a real process. The system property {@code afterimage.kills} says how often, and {@code
 * afterimage.seed} from which seed on. A seed chooses the engine, the work and the moment.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGKILL")
class KillTest {
  @TempDir Path scratch;
  private final Map<String, Site> sites = new HashMap<>();

  @TestFactory
  Stream<DynamicTest> nothingAcknowledgedIsLostAndNothingIsDoubled() {
    long first = Long.getLong("afterimage.seed", 1);
    return LongStream.range(first, first + Long.getLong("afterimage.kills", 4))
        .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> kill(seed)));
  }

  private void kill(long seed) throws Exception {
    String engine = Site.engines().get((int) (seed % Site.engines().size()));
    SplittableRandom random = new SplittableRandom(seed);
    try {
      String outcome =
          switch ((int) (seed % 10)) {
            case 4 -> "making, " + duringMaking(engine, seed, random);
            case 2, 7 -> "big loads, " + duringBigLoads(site(engine), seed, random);
            default -> "history, " + duringHistory(site(engine), seed, random);
          };
      System.out.println("Kill " + seed + ", " + engine + ", " + outcome);
    } catch (Exception | AssertionError failure) {
      sites.remove(engine);
      throw new AssertionError(
          "-Dafterimage.kills=1 -Dafterimage.seed=" + seed + " on " + engine + ": " + failure,
          failure);
    }
  }

  /** One warehouse takes all the kills of an engine, so that damage would add up. */
  private Site site(String engine) throws IOException {
    if (!sites.containsKey(engine)) {
      sites.put(engine, Site.made(engine, Files.createTempDirectory(scratch, engine)));
    }
    return sites.get(engine);
  }

  private String duringHistory(Site site, long seed, SplittableRandom random) throws Exception {
    History history = Victim.history(seed);
    try (Warehouse warehouse = site.open()) {
      warehouse.apply(Model.of(history.definition()));
    }
    List<History.Step> steps = history.steps();
    // Aimed at a step that writes: the many reads and refusals would prove little.
    int[] writing =
        IntStream.range(0, Victim.STEPS / 2)
            .filter(i -> i == 0 || !steps.get(i).before().equals(steps.get(i).after()))
            .toArray();
    List<String> reports;
    try (Child child = new Child(scratch, Victim.class, "history", site.folder(), seed, scratch)) {
      reports = killAfter(child, 1 + writing[random.nextInt(writing.length)], random.nextInt(200));
    }
    site.awaitDisconnects();
    List<History.Step> done = steps.subList(0, reports.size() - 1);
    assertThat(reports.subList(1, reports.size()))
        .isEqualTo(
            done.stream()
                .map(step -> step.outcome() instanceof Outcome.Refused ? "refused" : "done")
                .toList());
    String outcome = "idle";
    try (Warehouse warehouse = site.open()) {
      StoreDriver driver = new StoreDriver(() -> warehouse, Victim.STORE, scratch);
      driver.catchUp(done);
      if (done.size() == steps.size()) {
        driver.verify(steps.get(done.size() - 1), steps.get(done.size() - 1).after());
      } else {
        outcome = settle(driver, steps.get(done.size()));
        steps.stream().skip(done.size() + 1).limit(1).forEach(driver::run);
      }
    }
    assertCleanAndEmpty(site);
    return outcome + ", " + done.size() + " acknowledged";
  }

  /** Verifies that the step under way is whole or absent, and runs it if it is absent. */
  private static String settle(StoreDriver driver, History.Step step) {
    View found = driver.observe(step);
    if (step.before().equals(step.after())) {
      driver.verify(step, step.before());
      driver.run(step);
      return "no write";
    }
    if (step.operation() instanceof Operation.Deliver call) {
      // A new subscriber is noted before its first delivery, which then comes again.
      int images = step.outcome() instanceof Outcome.Images all ? all.images().size() : 0;
      if (Long.valueOf(images).equals(found.pending().get(call.subscriber()))) {
        driver.run(step);
        return "absent";
      }
    }
    if (found.equals(step.after())) {
      driver.verify(step, step.after());
      return "whole";
    }
    driver.verify(step, step.before());
    driver.run(step);
    return "absent";
  }

  private String duringBigLoads(Site site, long seed, SplittableRandom random) throws Exception {
    StoreType type = seed % 10 == 2 ? StoreType.STANDARD : StoreType.WRITE_OPTIMIZED;
    try (Warehouse warehouse = site.open()) {
      warehouse.apply(Model.of(Tally.store(Victim.STORE, type)));
    }
    Path file = scratch.resolve("big.csv");
    Tally.file(file, Tally.SEVERAL_BATCHES);
    int acknowledged;
    try (Child child = new Child(scratch, Victim.class, "loads", site.folder(), seed, file)) {
      acknowledged = killAfter(child, 1 + random.nextInt(2), random.nextInt(1_000)).size() - 1;
    }
    site.awaitDisconnects();
    long loads;
    try (Warehouse warehouse = site.open()) {
      Store store = warehouse.store(Victim.STORE);
      loads = Tally.loadsIn(store);
      assertThat(loads).isBetween((long) acknowledged, acknowledged + 1L);
      assertThat(Tally.wholeLoads(store.rows().toList(), Tally.SEVERAL_BATCHES)).isEqualTo(loads);
      assertThat(store.status().waitingLoads()).isZero();
      assertThat(store.check()).isEmpty();
    }
    try (Site.Direct direct = site.direct()) {
      String intake = type == StoreType.STANDARD ? "\"victim_queue\"" : "\"victim_records\"";
      assertThat(direct.column("select count(*) from " + intake))
          .containsExactly("" + (type == StoreType.STANDARD ? 0 : loads * Tally.SEVERAL_BATCHES));
    }
    assertCleanAndEmpty(site);
    return (loads == acknowledged ? "absent, " : "whole, ") + acknowledged + " acknowledged";
  }

  private String duringMaking(String engine, long seed, SplittableRandom random) throws Exception {
    Path parent = scratch.resolve("making" + seed);
    Site pattern = Site.at(engine, parent);
    int made;
    try (Child child = new Child(scratch, Victim.class, "make", parent, pattern.engineArgument())) {
      made = killAfter(child, 1, random.nextInt(800)).size();
    }
    pattern.awaitDisconnects();
    assertThat(Warehouse.exists(parent.resolve("made" + (made - 1)))).isTrue();
    Path folder = parent.resolve("made" + made);
    Site site =
        pattern.isServer()
            ? new Site(engine, folder, Victim.engineOf(pattern.url(), made))
            : Site.at(engine, folder);
    boolean whole = Warehouse.exists(folder);
    try (Warehouse warehouse =
        whole ? site.open() : Warehouse.create(folder, site.engineArgument())) {
      warehouse.apply(Model.of(Tally.store(Victim.STORE, StoreType.STANDARD)));
      Store store = warehouse.store(Victim.STORE);
      store.load(Tally.records(3), LoadOptions.activating());
      assertThat(Tally.wholeLoads(store.rows().toList(), 3)).isOne();
    }
    site.assertClean();
    return (whole ? "whole, " : "absent, ") + made + " acknowledged";
  }

  private static List<String> killAfter(Child child, int reports, int millis) throws Exception {
    for (int i = 0; i < reports; i++) {
      child.next();
    }
    Thread.sleep(millis);
    List<String> all = child.kill();
    assertThat(child.files()).as("files of the killed process").isEmpty();
    return all;
  }

  /** Dropping the store needs every lock, and leaves the warehouse ready for the next kill. */
  private static void assertCleanAndEmpty(Site site) throws Exception {
    try (Warehouse warehouse = site.open()) {
      warehouse.drop(Victim.STORE);
    }
    site.assertClean();
  }
}
