package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.afterimage.MigrationOptions;
import io.afterimage.MigrationReport;
import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.FileInput;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Progress;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Moves one warehouse, which stays as it is, and looks at what arrives. */
class MigrationTest {
  private static final MigrationOptions TWO_JOBS = MigrationOptions.defaults().jobs(2);

  @TempDir static Path shared;
  @TempDir Path folder;
  private static Path origin;
  private static Warehouse sender;
  private static List<Object> picture;

  @BeforeAll
  static void fill() throws IOException {
    try (Warehouse warehouse = Warehouse.open(shared.resolve("filled"))) {
      new EveryKind(warehouse, shared).fill();
    }
    origin = twinIn(shared.resolve("origin"));
    sender = Warehouse.open(origin);
    picture = new EveryKind(sender, shared).picture();
  }

  @AfterAll
  static void theSenderIsAsItWas() {
    try (Warehouse warehouse = sender) {
      assertThat(new EveryKind(warehouse, shared).picture()).isEqualTo(picture);
    }
  }

  @Test
  void aWarehouseLooksAndGoesOnTheSameOnEveryEngineThatItIsTakenTo() throws Exception {
    List<Warehouse> copies = new ArrayList<>();
    try (Warehouse twin = Warehouse.open(twinIn(folder.resolve("twin")))) {
      List<Object> goneOn = new EveryKind(twin, folder).goOn();
      Warehouse from = sender;
      Set<List<MigrationReport.MovedTable>> checksums = new HashSet<>();
      for (String engine : List.of("postgresql", "derby", "duckdb")) {
        Site site = Site.at(engine, folder.resolve(engine));
        MigrationReport report = from.migrate(site.folder(), site.engineArgument(), TWO_JOBS);
        assertThat(report.foreignTables()).as("tables that migration does not know").isEmpty();
        checksums.add(
            report.tables().stream()
                .filter(table -> !table.name().equals("afterimage_object"))
                .toList());
        site.assertClean();
        from = site.open();
        copies.add(from);
        assertThat(new EveryKind(from, folder).picture()).as(engine).isEqualTo(picture);
      }
      assertThat(checksums).hasSize(1);
      long abandoned = sender.requests().stream().mapToLong(Request::id).max().orElseThrow() + 1;
      for (Warehouse copy : copies) {
        Receipt next =
            copy.store("budget")
                .load(List.of(Map.of("team", "red", "amount", 1)), LoadOptions.defaults());
        assertThat(next.request()).as(copy.engine()).isGreaterThan(abandoned);
        assertThat(new EveryKind(copy, folder).goOn()).as(copy.engine()).isEqualTo(goneOn);
      }
    } finally {
      copies.forEach(Warehouse::close);
    }
  }

  /** The child's work: it migrates until a step, and waits there to be killed. */
  public static void main(String[] arguments) {
    Progress stop =
        (step, done, total) -> {
          if (step.equals(arguments[3])) {
            Child.report(step);
            assertThat(catchThrowable(Child::awaitParent)).isNull();
          }
        };
    Warehouse.open(Path.of(arguments[0]))
        .migrate(
            Path.of(arguments[1]),
            arguments[2],
            MigrationOptions.defaults().jobs(1).progress(stop));
  }

  @ParameterizedTest
  @CsvSource({"duckdb, convert orders_active", "postgresql, move clicks_records"})
  void aKilledMigrationCannotBeOpenedAndResumesWithWhatTheSenderHoldsThen(
      String engine, String step) throws Exception {
    Path live = twinIn(folder.resolve("live"));
    Site site = Site.at(engine, folder.resolve("moved"));
    try (Child child =
        new Child(folder, MigrationTest.class, live, site.folder(), site.engineArgument(), step)) {
      child.next();
      child.kill();
    }
    site.awaitDisconnects();

    assertRefused(site::open, ErrorCode.NOT_VERIFIED, "run the same command again");
    assertRefused(() -> Warehouse.open(site.url()), ErrorCode.NOT_VERIFIED, "not been verified");
    try (Warehouse changed = Warehouse.open(live)) {
      changed.standardStore("orders").delete("id = 3");
      changed.drop("budget");
      changed.apply(ModelFile.parse("stores: {extra: {key: {id: integer}}}", "more.yaml"));
      MigrationReport report = changed.migrate(site.folder(), site.engineArgument(), TWO_JOBS);

      assertThat(report.tables())
          .filteredOn(table -> table.keptRows() > 0)
          .extracting(MigrationReport.MovedTable::name)
          .contains("customer_sid")
          .doesNotContain("orders_images");
      site.assertClean();
      try (Warehouse moved = site.open()) {
        assertThat(new EveryKind(moved, folder).picture())
            .isEqualTo(new EveryKind(changed, folder).picture());
        assertThat(new EveryKind(moved, folder).goOn())
            .isEqualTo(new EveryKind(changed, folder).goOn());
      }
    }
  }

  @Test
  void aTableThatArrivesOtherwiseThanItLeftIsRefusedAndThenCopiedAfresh() throws Exception {
    Site site = Site.at("postgresql", folder.resolve("moved"));
    Progress meddling =
        (step, done, total) -> {
          if (step.equals("convert budget_active")) {
            try (Site.Direct direct = site.direct()) {
              direct.update(
                  "update budget_active set amount = case when amount is null then 1 end");
            } catch (SQLException failure) {
              throw new IllegalStateException(failure);
            }
          }
        };

    assertRefused(
        () -> sender.migrate(site.folder(), site.url(), TWO_JOBS.progress(meddling)),
        ErrorCode.NOT_VERIFIED,
        "budget_active");
    assertRefused(site::open, ErrorCode.NOT_VERIFIED, "not been verified");
    sender.migrate(site.folder(), site.url(), TWO_JOBS);
    try (Warehouse moved = site.open()) {
      assertThat(moved.store("budget").rows().toList())
          .isEqualTo(sender.store("budget").rows().toList());
    }
  }

  @Test
  void aBackupIsRestoredUnlessItIsDamaged() throws Exception {
    Path backup = folder.resolve("day=[1]*");
    Progress crash =
        (step, done, total) -> {
          if (step.startsWith("verify")) {
            throw new IllegalStateException("interrupted");
          }
        };
    assertThatExceptionOfType(IllegalStateException.class)
        .isThrownBy(() -> sender.backup(backup, TWO_JOBS.progress(crash)));
    Path restored = folder.resolve("restored");
    ThrowingCallable restore = () -> Warehouse.restore(backup, restored, "duckdb", TWO_JOBS);
    assertRefused(restore, ErrorCode.NOT_FOUND, "interrupted");
    sender.backup(backup, TWO_JOBS);
    assertRefused(() -> sender.backup(backup, TWO_JOBS), ErrorCode.NOT_APPLICABLE, "not empty");
    assertRefused(
        () -> sender.backup(backup.resolve("manifest.json"), TWO_JOBS),
        ErrorCode.NOT_APPLICABLE,
        "is a file");

    for (String name : List.of("manifest.json", "orders_active.1.1.parquet")) {
      Path file = backup.resolve(name);
      byte[] whole = Files.readAllBytes(file);
      byte[] flipped = whole.clone();
      flipped[whole.length / 3] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length - 1))) {
        Files.write(file, damaged);
        assertRefused(restore, ErrorCode.NOT_VERIFIED, name);
      }
      Files.delete(file);
      assertThatExceptionOfType(RefusedException.class)
          .isThrownBy(restore)
          .withMessageContaining(name);
      Files.write(file, whole);
    }
    assertThat(restored).doesNotExist();

    Warehouse.restore(backup, restored, "duckdb", TWO_JOBS);
    assertRefused(restore, ErrorCode.NOT_APPLICABLE, "has a warehouse already");
    try (Warehouse warehouse = Warehouse.open(restored)) {
      assertThat(new EveryKind(warehouse, folder).picture()).isEqualTo(picture);
    }
  }

  @Test
  void chosenObjectsComeWithWhatTheyDependOnAndNothingElse() {
    Path moved = folder.resolve("moved");
    assertRefused(
        () -> sender.migrate(moved, "duckdb", TWO_JOBS.objects("sale")),
        ErrorCode.NOT_FOUND,
        "sale");
    assertThat(moved).doesNotExist();

    sender.migrate(moved, "duckdb", TWO_JOBS.objects("Sales"));

    try (Warehouse mart = Warehouse.open(moved)) {
      assertThat(mart.stores())
          .extracting(Store::name)
          .containsExactly("customer", "customer_texts", "fx", "orders", "sales");
      assertThat(mart.model().transfers())
          .extracting(TransferDefinition::name)
          .containsExactly("to_sales");
      assertThat(mart.model().chains()).extracting(ChainDefinition::name).containsExactly("books");
      assertThat(mart.model().sources()).isEmpty();
      assertThat(mart.requests()).isNotEmpty().isSubsetOf(sender.requests());
      mart.refresh();
      assertThat(mart.check("sales").problems()).isEmpty();
      assertThat(mart.query("sales").by("customer.region").toList()).hasSize(3);
      mart.applyVersion(1);
      assertThat(mart.store("clicks").rows().count()).isZero();
    }
  }

  @Test
  void theSourceOfAStepComesAlong() {
    assertThat(sender.backup(folder.resolve("backup"), TWO_JOBS.objects("matched")).objects())
        .containsExactlyInAnyOrder("clicks", "last_page", "matched");
  }

  @Test
  void aChainThatStartsWhileDerbyIsReadDoesNotSpoilTheCopy() throws Exception {
    try (Warehouse live = Warehouse.create(folder.resolve("live"), "derby")) {
      live.apply(
          ModelFile.parse(
              "{stores: {t: {key: {id: integer}}}, chains: {c: {steps: {s: {activate: t}}}}}",
              "m"));
      assertThat(live.chains().run("c").error()).isNull();
      Thread chain = new Thread(() -> live.chains().run("c"));
      Progress starting =
          (step, done, total) -> {
            if (chain.getState() == Thread.State.NEW) {
              chain.start();
              while (chain.getState() == Thread.State.RUNNABLE) {
                Thread.yield();
              }
            }
          };

      MigrationReport report =
          live.backup(folder.resolve("backup"), TWO_JOBS.jobs(1).progress(starting));

      chain.join();
      assertThat(report.tables())
          .filteredOn(table -> table.name().endsWith("_run"))
          .hasSize(3)
          .allMatch(table -> table.rows() == 1);
      assertThat(live.chains().runs(null, 9)).hasSize(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"duckdb", "derby", "postgresql"})
  void theCopyIsOfOneMomentWithoutOpenLoadsAndTheSenderIsFreeBeforeTheEnd(String engine)
      throws Exception {
    Site site = Site.at(engine, folder.resolve("live"));
    Path backup = folder.resolve("backup");
    try (Warehouse live = Warehouse.create(site.folder(), site.engineArgument())) {
      live.apply(
          ModelFile.parse(
              "stores: {t: {key: {id: integer}}, w: {type: write-optimized, fields: {id: integer}}}",
              "m"));
      live.store("t").load(List.of(Map.of("id", 1), Map.of("id", 2)), LoadOptions.activating());
      List<CompletableFuture<Receipt>> meanwhile = new ArrayList<>();
      CountDownLatch released = new CountDownLatch(1);
      Progress writing =
          (step, done, total) -> {
            if (meanwhile.isEmpty()) {
              meanwhile.add(
                  CompletableFuture.supplyAsync(() -> live.standardStore("t").delete("id = 1")));
              if (!engine.equals("derby")) {
                meanwhile.get(0).join();
              }
            }
          };
      try (Load open = live.store("w").beginLoad(LoadOptions.defaults().writers(1))) {
        IntStream.rangeClosed(1, 50_001).forEach(id -> open.add(Map.of("id", id)));
        MigrationReport report =
            live.backup(
                backup,
                MigrationOptions.defaults()
                    .jobs(1)
                    .progress(writing)
                    .onRelease(
                        () -> {
                          meanwhile.get(0).join();
                          assertThat(backup.resolve("manifest.json")).doesNotExist();
                          released.countDown();
                        }));

        assertThat(released.getCount()).isZero();
        assertThat(report.tables())
            .filteredOn(table -> table.name().matches("[tw]_.*") && table.rows() > 0)
            .extracting(table -> table.name() + " " + table.rows())
            .containsExactlyInAnyOrder("t_active 2", "t_images 2");
        assertThat(open.commit().requests().get(0).records()).isEqualTo(50_001);
      }
    }
    assertThat(backup.resolve("manifest.json")).content().contains(engine).doesNotContain("jdbc");
  }

  @Test
  void aLargeTableIsCutIntoPiecesAndKeepsTheNumbersOfItsRecords() throws Exception {
    int rows = 45_000;
    List<String> fields = IntStream.range(0, 200).mapToObj(i -> "f" + i).toList();
    Path file = folder.resolve("wide.csv");
    Files.write(
        file,
        (Iterable<String>)
            Stream.concat(
                    Stream.of(String.join(",", fields)),
                    IntStream.range(0, rows).mapToObj(i -> i + ",".repeat(199)))
                ::iterator);
    Site site = Site.at("postgresql", folder.resolve("moved"));
    Map<String, Integer> updates = new HashMap<>();
    MigrationOptions counting =
        TWO_JOBS.progress((step, done, total) -> updates.merge(step, 1, Integer::sum));
    try (Warehouse wide = Warehouse.open(folder.resolve("wide"))) {
      wide.apply(
          ModelFile.parse(
              "stores: {w: {type: write-optimized, fields: {"
                  + String.join(": integer, ", fields)
                  + ": integer}}}",
              "m"));
      wide.store("w").load(FileInput.of(file), LoadOptions.defaults());
      MigrationReport there = wide.migrate(site.folder(), site.url(), counting);
      assertThat(updates)
          .containsEntry("read w_records", 2)
          .containsEntry("move w_records", 2)
          .containsEntry("verify w_records", 2);

      try (Warehouse moved = site.open()) {
        String last = "f0 >= " + (rows - 3);
        assertThat(moved.store("w", DeltaStore.class).changes().where(last).toList())
            .hasSize(3)
            .isEqualTo(wide.store("w", DeltaStore.class).changes().where(last).toList());
        assertThat(moved.backup(folder.resolve("backup"), counting).tables())
            .containsAll(there.tables());
        assertThat(updates).containsEntry("read w_records", 4);
      }
    }
  }

  @Test
  void aReceiverThatIsTakenOrHasAPasswordIsRefusedAndAForeignTableIsNamed() throws Exception {
    Site taken = Site.at("postgresql", folder.resolve("taken"));
    try (Warehouse theirs = Warehouse.create(taken.folder(), taken.url())) {
      Path moved = folder.resolve("moved");
      assertRefused(
          () -> sender.migrate(moved, taken.url(), TWO_JOBS),
          ErrorCode.NOT_APPLICABLE,
          "has a warehouse already");
      theirs.apply(ModelFile.parse("stores: {theirs: {key: {id: integer}}}", "m"));

      assertRefused(
          () -> sender.migrate(moved, taken.url(), TWO_JOBS),
          ErrorCode.NOT_APPLICABLE,
          "has a warehouse already");
      assertRefused(
          () -> sender.migrate(taken.folder(), "derby", TWO_JOBS),
          ErrorCode.NOT_APPLICABLE,
          "another engine");
      assertRefused(
          () -> sender.migrate(moved, PostgresServer.freshUrl() + "&password=secret", TWO_JOBS),
          ErrorCode.NOT_APPLICABLE,
          "never stored");
      assertThatExceptionOfType(BusyException.class)
          .isThrownBy(() -> sender.migrate(origin, "duckdb", TWO_JOBS));
      assertThat(moved).doesNotExist();

      try (Site.Direct direct = taken.direct()) {
        direct.update("create table notes (n integer)");
        direct.update("create table afterimage_model_old as select * from afterimage_model");
      }
      MigrationReport report = theirs.backup(folder.resolve("backup"), TWO_JOBS);
      assertThat(report.objects()).containsExactly("theirs");
      assertThat(report.foreignTables()).containsExactly("afterimage_model_old", "notes");
    }
  }

  @Test
  void aRoleThatCannotSeeWhichIdsWereGivenOutMakesNoBackup() throws Exception {
    Site site = Site.made("postgresql", folder.resolve("live"));
    try (Warehouse owner = site.open();
        Site.Direct direct = site.direct()) {
      owner.apply(ModelFile.parse("stores: {t: {key: {id: integer}}}", "m"));
      owner.store("t").load(List.of(Map.of("id", 1)), LoadOptions.activating());
      String schema = direct.connection().getSchema();
      String role = schema + "_reader";
      direct.update("create role " + role + " login");
      direct.update("grant usage on schema " + schema + " to " + role);
      direct.update("grant select on all tables in schema " + schema + " to " + role);
      Path backup = folder.resolve("backup");
      try (Warehouse reader =
          Warehouse.open(site.url().replace("user=afterimage", "user=" + role))) {
        assertRefused(
            () -> reader.backup(backup, TWO_JOBS), ErrorCode.NOT_APPLICABLE, "afterimage_position");

        direct.update("grant select on all sequences in schema " + schema + " to " + role);
        assertThat(reader.backup(backup, TWO_JOBS).objects()).containsExactly("t");
      }
    }
  }

  /** The sender once more, copied as files. */
  private static Path twinIn(Path place) throws IOException {
    Path filled = shared.resolve("filled");
    Files.createDirectory(place);
    for (String name : Site.names(filled)) {
      Files.copy(filled.resolve(name), place.resolve(name));
    }
    return place;
  }

  private static void assertRefused(ThrowingCallable call, ErrorCode code, String words) {
    assertThatExceptionOfType(RefusedException.class)
        .isThrownBy(call)
        .withMessageContaining(words)
        .satisfies(refusal -> assertThat(refusal.code()).isEqualTo(code));
  }
}
