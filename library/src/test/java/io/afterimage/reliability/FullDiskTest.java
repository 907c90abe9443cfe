package io.afterimage.reliability;

import static io.afterimage.model.FieldType.BIGINT;
import static io.afterimage.model.FieldType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.afterimage.Warehouse;
import io.afterimage.error.OutcomeUnknownException;
import io.afterimage.error.StorageException;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Store;
import io.afterimage.store.StoreBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The kernel refuses to let the engine's files grow, as on a full disk. A limit on the size of a
 * process's files does that for any user, where mounting a small disk needs privileges.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs prlimit")
class FullDiskTest {
  private static final String STORE = "notes";
  private static final int MOST_LOADS = 50;

  @TempDir Path scratch;

  /** Loads until one fails, and reports how each ended. */
  static final class Filler {
    public static void main(String[] arguments) throws IOException {
      try (Warehouse warehouse = Warehouse.open(Path.of(arguments[0]))) {
        Store store = warehouse.store(STORE);
        Child.report("ready");
        Child.awaitParent();
        for (int load = 1; load <= MOST_LOADS; load++) {
          load(store, load, 200);
          Child.report("done");
        }
      } catch (StorageException | OutcomeUnknownException failure) {
        Child.report(failure.code() + " " + failure.getMessage().replace('\n', ' '));
      }
    }
  }

  /** Adds to one load until that fails, and reports the failure and the rows that it then sees. */
  static final class Streamer {
    public static void main(String[] arguments) throws IOException {
      try (Warehouse warehouse = Warehouse.open(Path.of(arguments[0]))) {
        Store store = warehouse.store(STORE);
        Child.report("ready");
        Child.awaitParent();
        Random random = new Random(1);
        try (Load load = store.beginLoad(LoadOptions.activating().writers(1))) {
          for (long id = 0; id < 1_000_000; id++) {
            load.add(Map.of("id", id, "note", random.nextLong() + " " + random.nextLong()));
          }
          Child.report("no failure");
        } catch (StorageException failure) {
          Child.report(failure.code() + " " + store.rows().count());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "derby"})
  void aFullDiskFailsTheRequestAndTheWarehouseOpensWhole(String engine) throws Exception {
    Site site = Site.made(engine, scratch.resolve("warehouse"));
    try (Warehouse warehouse = site.open()) {
      load(define(warehouse), 0, 200);
    }
    int loads = 1;
    String failure;
    try (Child child = new Child(scratch, Filler.class, site.folder())) {
      cramp(child);
      for (failure = child.next(); failure.equals("done"); failure = child.next()) {
        loads++;
      }
    }
    assertThat(failure).containsPattern("^(STORAGE_FAILED|OUTCOME_UNKNOWN) ");
    try (Warehouse warehouse = site.open()) {
      Store store = warehouse.store(STORE);
      if (failure.startsWith("OUTCOME_UNKNOWN") && Tally.loadsIn(store) == loads + 1) {
        loads++;
      }
      assertWholeAndUsable(store, loads);
    }
    site.assertClean();
  }

  @Test
  void aDiskThatFillsAmidALongBatchEndsTheLoadAndLeavesNothing() throws Exception {
    Site site = Site.made("duckdb", scratch.resolve("warehouse"));
    try (Warehouse warehouse = site.open()) {
      load(define(warehouse), 0, 200);
    }

    try (Child child = new Child(scratch, Streamer.class, site.folder())) {
      cramp(child);
      assertThat(child.next()).isEqualTo("STORAGE_FAILED 200");
    }

    try (Warehouse warehouse = site.open()) {
      assertWholeAndUsable(warehouse.store(STORE), 1);
    }
    site.assertClean();
  }

  @Test
  void aFullDiskOfTheServerFailsTheRequestAndLeavesNothing() throws Exception {
    Site site = Site.made("postgresql", scratch);
    try (Warehouse warehouse = site.open()) {
      load(define(warehouse), 0, 200);
    }
    try (HikariDataSource cramped = new HikariDataSource()) {
      cramped.setJdbcUrl(site.url());
      // Each of these server processes limits itself, to more than a segment of the server's log.
      cramped.setConnectionInitSql(
          "do $$ begin execute format('copy (select where false) to program %L',"
              + " 'prlimit --fsize=17000000 --pid=' || pg_backend_pid()); end $$");
      try (Warehouse warehouse = Warehouse.open(cramped)) {
        assertThatThrownBy(() -> load(warehouse.store(STORE), 1, 5_000))
            .isInstanceOf(StorageException.class)
            .hasMessageContaining("could not extend file");
      }
    }
    site.assertClean();
    try (Warehouse warehouse = site.open()) {
      assertWholeAndUsable(warehouse.store(STORE), 1);
    }
  }

  /** Waits until a child is ready, limits its files, and lets it go on. */
  private static void cramp(Child child) throws Exception {
    child.next();
    assertThat(
            new ProcessBuilder("prlimit", "--pid=" + child.pid(), "--fsize=4000000")
                .start()
                .waitFor())
        .isZero();
    child.proceed();
  }

  private static void assertWholeAndUsable(Store store, int loads) {
    assertThat(Tally.loadsIn(store)).isEqualTo(loads);
    assertThat(store.rows().count()).isEqualTo(200L * loads);
    assertThat(store.check()).isEmpty();
    load(store, loads, 200);
    assertThat(store.rows().count()).isEqualTo(200L * (loads + 1));
  }

  private static Store define(Warehouse warehouse) {
    return warehouse.define(
        StoreBuilder.standardStore(STORE).key("id", BIGINT).field("note", TEXT));
  }

  /** New keys, each with 4,000 characters that do not compress. */
  private static void load(Store store, int number, int records) {
    Random random = new Random(number);
    byte[] noise = new byte[3_000];
    List<Map<String, ?>> notes =
        IntStream.range(0, records)
            .<Map<String, ?>>mapToObj(
                i -> {
                  random.nextBytes(noise);
                  return Map.of(
                      "id",
                      number * 10_000L + i,
                      "note",
                      Base64.getEncoder().encodeToString(noise));
                })
            .toList();
    store.load(notes, LoadOptions.activating());
  }
}
