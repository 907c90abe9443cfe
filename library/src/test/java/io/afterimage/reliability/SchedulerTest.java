package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.RunningChain;
import io.afterimage.chain.Scheduler;
import io.afterimage.error.BusyException;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SchedulerTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  private final SetClock time = new SetClock("2030-01-10T12:00+01:00");
  private final WarehouseOptions options = WarehouseOptions.defaults().clock(time.clock());
  @TempDir Path folder;

  @ParameterizedTest(name = "{0} in {1} from {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          30 2 * * *    | Europe/Berlin | 2030-03-30T00:00+01:00 | 03-30T02:30+01:00 03-31T03:00+02:00 04-01T02:30+02:00
          0,30 2,3 * * * | Europe/Berlin | 2030-03-31T00:00+01:00 | 03-31T03:00+02:00 03-31T03:30+02:00 04-01T02:00+02:00
          30 2 * * *    | Europe/Berlin | 2030-10-26T12:00+02:00 | 10-27T02:30+02:00 10-28T02:30+01:00
          0 2 * * *     | Europe/Berlin | 2030-10-27T02:00+02:00 | 10-28T02:00+01:00
          0 3 * * *     | Europe/Berlin | 2030-10-26T12:00+02:00 | 10-27T03:00+01:00 10-28T03:00+01:00
          */30 * * * *  | Europe/Berlin | 2030-10-27T02:10+02:00 | 10-27T02:30+02:00 10-27T02:00+01:00 10-27T02:30+01:00 10-27T03:00+01:00
          0 0 * * *     | America/Santiago | 2030-09-07T12:00-04:00 | 09-08T01:00-03:00 09-09T00:00-03:00
          0 6 1 1,7,12 * | Europe/Berlin | 2030-01-02T00:00+01:00 | 07-01T06:00+02:00 12-01T06:00+01:00
          0 6 13 * FRI  | Europe/Berlin | 2030-01-10T12:00+01:00 | 01-11T06:00+01:00 01-13T06:00+01:00 01-18T06:00+01:00
          0 6 31 * *    | Europe/Berlin | 2030-01-31T12:00+01:00 | 03-31T06:00+02:00 05-31T06:00+02:00
          0 6 * * 0     | Europe/Berlin | 2030-01-10T12:00+01:00 | 01-13T06:00+01:00 01-20T06:00+01:00
          0 6 * * 6-7   | Europe/Berlin | 2030-01-10T12:00+01:00 | 01-12T06:00+01:00 01-13T06:00+01:00 01-19T06:00+01:00
          0 6 * * sun-thu | Europe/Berlin | 2030-01-10T12:00+01:00 | 01-13T06:00+01:00 01-14T06:00+01:00
          """)
  void aScheduleIsDueAtItsTimesOnTheWall(String cron, ZoneId zone, String from, String times) {
    time.set(from);
    try (Warehouse warehouse = Warehouse.open("jdbc:duckdb:", options);
        Scheduler scheduler = warehouse.chains().scheduler()) {
      schedule(warehouse, cron, zone);
      for (String expected : times.split(" ")) {
        Instant due = OffsetDateTime.parse("2030-" + expected).toInstant();
        assertThat(warehouse.chains().status().get(0).nextDue()).as(expected).isEqualTo(due);
        time.set(due.minusMillis(1));
        assertThat(poll(scheduler)).isEmpty();
        time.set(due);
        assertThat(poll(scheduler)).map(ChainRun::started).containsExactly(due);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("io.afterimage.reliability.Site#engines")
  void theRunsMissedWhileNoSchedulerWasUpMakeOne(String engine) {
    Site site = Site.at(engine, folder);
    try (Warehouse warehouse = Warehouse.create(folder, site.engineArgument(), options)) {
      schedule(warehouse, "0 2 * * *", BERLIN);
    }
    time.set("2030-01-20T09:00+01:00");

    try (Warehouse warehouse = Warehouse.open(folder, options);
        Scheduler scheduler = warehouse.chains().scheduler()) {
      assertThat(poll(scheduler)).map(ChainRun::trigger).containsExactly(ChainRun.Trigger.SCHEDULE);
      assertThat(poll(scheduler)).isEmpty();
      assertThat(warehouse.chains().status().get(0).nextDue()).isEqualTo("2030-01-21T01:00:00Z");
    }
  }

  @Test
  void changesOfTheModelArePickedUpAndANewScheduleOwesNothing() {
    try (Warehouse warehouse = Warehouse.open("jdbc:duckdb:", options);
        Scheduler scheduler = warehouse.chains().scheduler()) {
      assertThat(poll(scheduler)).isEmpty();
      schedule(warehouse, "0 2 * * *", BERLIN);
      time.set("2030-01-10T15:30+01:00");
      schedule(warehouse, "0 * * * *", BERLIN);
      assertThat(poll(scheduler)).isEmpty();

      time.set("2030-01-10T16:00+01:00");
      assertThat(poll(scheduler)).hasSize(1);

      warehouse.drop("nightly");
      time.set("2030-01-11T16:00+01:00");
      assertThat(poll(scheduler)).isEmpty();
    }
  }

  @Test
  void twoServersOnOneWarehouseFireOnceAndNeverOverlap() {
    String url = PostgresServer.freshUrl();
    try (Warehouse one = Warehouse.open(url, options);
        Warehouse two = Warehouse.open(url, options)) {
      schedule(one, "0 * * * *", BERLIN);
      two.chains().register("work", call -> {});
      Scheduler first = one.chains().scheduler();
      Scheduler second = two.chains().scheduler();
      for (int hour = 1; hour <= 5; hour++) {
        time.set(time.instant().plusSeconds(3_600));
        CompletableFuture<List<ChainRun>> rival = CompletableFuture.supplyAsync(() -> poll(second));
        assertThat(poll(first).size() + rival.join().size()).isEqualTo(1);
      }

      CountDownLatch release = new CountDownLatch(1);
      one.chains().register("work", call -> release.await());
      RunningChain manual = one.chains().start("nightly", false, step -> {});
      time.set(time.instant().plusSeconds(3_600));
      assertThat(poll(second)).isEmpty();
      assertThatThrownBy(() -> two.chains().run("nightly")).isInstanceOf(BusyException.class);
      assertThat(two.chains().runOf(manual.id()).state()).isEqualTo(ChainRun.State.RUNNING);
      release.countDown();
      manual.await();
      assertThat(poll(second)).as("the run that was due meanwhile").hasSize(1);
    }
  }

  @Test
  void aStartedSchedulerRunsChainsAndClosingTheWarehouseInterruptsThem() throws Exception {
    BlockingQueue<String> log = new LinkedBlockingQueue<>();
    try (Warehouse warehouse = Warehouse.open(folder, options)) {
      schedule(warehouse, "0 2 * * *", BERLIN);
      warehouse.chains().register("work", call -> new CountDownLatch(1).await());
      time.set("2030-01-11T02:00+01:00");
      warehouse.chains().scheduler().start(log::add);
      assertThat(log.take()).isEqualTo("Run 1 of nightly started.");
    }
    assertThat(log.take()).isEqualTo("Run 1 of nightly: interrupted. It was stopped.");
    try (Warehouse warehouse = Warehouse.open(folder, options)) {
      assertThat(warehouse.chains().runOf(1).error()).isEqualTo("It was stopped.");
    }
  }

  @Test
  void aSchedulerOutlivesAHeapThatOtherWorkHasFilled() throws Exception {
    AtomicBoolean full = new AtomicBoolean();
    InstantSource failing =
        () -> {
          if (full.getAndSet(false)) {
            throw new OutOfMemoryError("Java heap space");
          }
          return time.instant();
        };
    BlockingQueue<String> log = new LinkedBlockingQueue<>();
    try (Warehouse warehouse =
        Warehouse.open("jdbc:duckdb:", options.clock(failing.withZone(BERLIN)))) {
      schedule(warehouse, "0 2 * * *", BERLIN);
      time.set("2030-01-11T02:00+01:00");
      full.set(true);

      warehouse.chains().scheduler().start(log::add);

      assertThat(log.poll(30, TimeUnit.SECONDS)).contains("Java heap space");
      assertThat(log.take()).isEqualTo("Run 1 of nightly started.");
    }
  }

  @Test
  void aFileStartsItsChainOnceItStopsChangingAndABadOneOnlyOnce() throws IOException {
    try (Warehouse warehouse = Warehouse.open("jdbc:duckdb:", options);
        Scheduler scheduler = warehouse.chains().scheduler()) {
      warehouse.apply(intake());
      assertThat(looks(scheduler, 2)).isEmpty();
      Files.writeString(folder.resolve("a.csv"), "id\n");
      assertThat(looks(scheduler, 1)).isEmpty();
      Files.writeString(folder.resolve("a.csv"), "id\noops\n");
      assertThat(looks(scheduler, 1)).isEmpty();

      assertThat(looks(scheduler, 4)).containsExactly("file failed");
      Files.writeString(folder.resolve("a.csv"), "id\n1\n");
      assertThat(looks(scheduler, 4)).containsExactly("file succeeded");
      Files.writeString(folder.resolve("b.csv"), "id\n2\n");
      assertThat(looks(scheduler, 4)).containsExactly("file succeeded");
      assertThat(warehouse.store("orders").requests()).hasSize(2);
    }
  }

  @Test
  void filesThatNeverStopComingStartTheirChainOnceAMinute() throws IOException {
    try (Warehouse warehouse = Warehouse.open("jdbc:duckdb:", options);
        Scheduler scheduler = warehouse.chains().scheduler()) {
      warehouse.apply(intake());
      List<String> runs = new ArrayList<>();

      for (int id = 10; id < 24; id++) {
        Files.writeString(folder.resolve(id + ".csv"), "id\n" + id + "\n");
        runs.addAll(looks(scheduler, 1));
      }

      assertThat(runs).containsExactly("file succeeded");
    }
  }

  private Model intake() throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("model.yaml"),
            """
            stores:
              orders: {key: {id: integer}}
            sources:
              inbox: {files: "*.csv", delta: after-images}
            transfers:
              read: {from: inbox, to: orders}
            chains:
              intake:
                on_arrival: inbox
                steps:
                  read: {transfer: read}
            """);
    return ModelFile.read(model);
  }

  private List<String> looks(Scheduler scheduler, int count) {
    List<String> runs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      time.set(time.instant().plusSeconds(5));
      poll(scheduler).forEach(run -> runs.add(run.trigger() + " " + run.state()));
    }
    return runs;
  }

  private static List<ChainRun> poll(Scheduler scheduler) {
    return scheduler.poll().stream().map(RunningChain::await).toList();
  }

  private static void schedule(Warehouse warehouse, String cron, ZoneId zone) {
    warehouse.chains().register("work", call -> {});
    warehouse.apply(
        Model.of()
            .with(
                ChainDefinition.of("nightly", ChainStep.of("work", ChainStep.Kind.JAVA, "work"))
                    .schedule(cron, zone)));
  }
}
