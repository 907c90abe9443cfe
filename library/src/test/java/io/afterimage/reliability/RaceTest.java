package io.afterimage.reliability;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.Warehouse;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.model.Model;
import io.afterimage.model.StoreType;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Image;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The system property {@code afterimage.rounds} says how many loads each loader brings. */
class RaceTest {
  private static final int ROUNDS = Integer.getInteger("afterimage.rounds", 6);
  private static final int LOADERS = 3;
  private static final int KEYS = 40;
  private static final String STORE = "tally";

  @TempDir Path scratch;

  @ParameterizedTest
  @MethodSource("io.afterimage.reliability.Site#engines")
  void racersLoseNothingDoubleNothingAndSeeNoHalfRequest(String engine) throws Exception {
    Site site = Site.made(engine, scratch);
    try (Warehouse warehouse = site.open()) {
      for (StoreType type : List.of(StoreType.STANDARD, StoreType.WRITE_OPTIMIZED)) {
        warehouse.apply(Model.of(Tally.store(STORE, type)));
        race(site, warehouse, type == StoreType.STANDARD);
        warehouse.drop(STORE);
      }
    }
    site.assertClean();
  }

  private static void race(Site site, Warehouse warehouse, boolean standard) throws Exception {
    Race race = new Race(site, warehouse);
    List<Row> delivered = new ArrayList<>();
    Consumer<DeltaStore> subscriber =
        store -> {
          // A before image is negated, so all images add up to the rows.
          store
              .subscription("replica")
              .deliver(images -> images.forEach(image -> delivered.add(image.row())));
          Tally.wholeLoads(delivered, KEYS);
        };
    for (int loader = 0; loader < LOADERS; loader++) {
      LoadOptions options =
          standard && loader == 0 ? LoadOptions.activating() : LoadOptions.defaults();
      race.loader(store -> store.load(Tally.records(KEYS), options));
    }
    race.meanwhile(subscriber);
    AtomicLong seen = new AtomicLong();
    race.meanwhile(
        store -> {
          long loads = Tally.wholeLoads(store.rows().toList(), KEYS);
          assertThat(loads).isGreaterThanOrEqualTo(seen.getAndSet(loads));
          Tally.wholeLoads(store.changes().toList().stream().map(Image::row).toList(), KEYS);
          assertThat(store.check()).isEmpty();
        });
    for (int activator = 0; standard && activator < 2; activator++) {
      race.meanwhile(store -> ((StandardStore) store).activate());
    }
    race.run();

    DeltaStore store = warehouse.store(STORE, DeltaStore.class);
    if (store instanceof StandardStore queued) {
      queued.activate();
    }
    subscriber.accept(store);
    assertThat(Tally.loadsIn(store)).isEqualTo(LOADERS * ROUNDS);
    assertThat(Tally.wholeLoads(store.rows().toList(), KEYS)).isEqualTo(LOADERS * ROUNDS);
    assertThat(Tally.wholeLoads(delivered, KEYS)).isEqualTo(LOADERS * ROUNDS);
    assertThat(store.check()).isEmpty();
  }

  @Test
  void recoveryLeavesALiveOwnersLoadAloneAndClearsADeadOnes() throws Exception {
    Site site = Site.made("postgresql", scratch);
    try (Warehouse owner = site.open();
        Site.Direct direct = site.direct()) {
      owner.apply(Model.of(Tally.store(STORE, StoreType.STANDARD)));
      Store store = owner.store(STORE);
      try (Load load = store.beginLoad(LoadOptions.activating().writers(1))) {
        Tally.records(Tally.SEVERAL_BATCHES).forEach(load::add);
        site.open().close();
        assertThat(direct.column("select id from afterimage_open_load")).hasSize(1);
        load.commit();
      }
      try (Load load = store.beginLoad(LoadOptions.activating().writers(1))) {
        Tally.records(Tally.SEVERAL_BATCHES).forEach(load::add);
        direct.column(
            "select pg_terminate_backend(pid, 60000) from pg_stat_activity"
                + " where application_name = current_setting('application_name') and pid <> pg_backend_pid()");
        site.open().close();
        direct.assertNothingUnfinished();
        assertThatThrownBy(load::commit).isInstanceOf(StorageException.class);
      }
    }
    try (Warehouse warehouse = site.open()) {
      Store store = warehouse.store(STORE);
      assertThat(Tally.wholeLoads(store.rows().toList(), Tally.SEVERAL_BATCHES)).isOne();
      assertThat(store.check()).isEmpty();
    }
    site.assertClean();
  }

  @Test
  void aLoadThatIsClosedWhileItsCommitWaitsForAWriterDoesNotCommit() throws Exception {
    Site site = Site.at("duckdb", scratch);
    CountDownLatch writerMayStart = new CountDownLatch(1);
    Thread loader = Thread.currentThread();
    FailingConnections slowForOthers =
        new FailingConnections(
            () -> {
              if (Thread.currentThread() != loader) {
                writerMayStart.await();
              }
              return DriverManager.getConnection(site.url());
            });
    try (Site.Direct keptOpen = site.direct();
        Warehouse warehouse = Warehouse.open(slowForOthers.dataSource())) {
      warehouse.apply(Model.of(Tally.store(STORE, StoreType.STANDARD)));
      Store store = warehouse.store(STORE);
      Load load = store.beginLoad(LoadOptions.activating().writers(2));
      Tally.records(Tally.SEVERAL_BATCHES).forEach(load::add);

      Future<?> commit = runUntilItWaits(load::commit);
      Future<?> close = runUntilItWaits(load::close);
      writerMayStart.countDown();

      close.get(1, MINUTES);
      assertThatThrownBy(() -> commit.get(1, MINUTES)).hasCauseInstanceOf(RefusedException.class);
      assertThat(store.requests()).isEmpty();
      assertThat(store.check()).isEmpty();
      keptOpen.assertNothingUnfinished();
    }
  }

  private static Future<?> runUntilItWaits(Runnable work) throws InterruptedException {
    FutureTask<?> task = new FutureTask<>(work, null);
    Thread thread = new Thread(task);
    thread.start();
    while (thread.getState() != Thread.State.WAITING && !task.isDone()) {
      Thread.sleep(1);
    }
    return task;
  }

  /** Threads on one store. On a server, each has a warehouse of its own, as a process would. */
  private static final class Race {
    private final Site site;
    private final Warehouse shared;
    private final List<Consumer<DeltaStore>> racers = new ArrayList<>();
    private final CountDownLatch loading = new CountDownLatch(LOADERS);

    Race(Site site, Warehouse shared) {
      this.site = site;
      this.shared = shared;
    }

    void loader(Consumer<DeltaStore> load) {
      racers.add(
          store -> {
            try {
              for (int round = 0; round < ROUNDS; round++) {
                load.accept(store);
              }
            } finally {
              loading.countDown();
            }
          });
    }

    void meanwhile(Consumer<DeltaStore> work) {
      racers.add(
          store -> {
            do {
              work.accept(store);
            } while (loading.getCount() > 0);
          });
    }

    void run() throws Exception {
      ExecutorService threads = Executors.newCachedThreadPool();
      try {
        List<Future<?>> running = new ArrayList<>();
        racers.forEach(racer -> running.add(threads.submit(() -> start(racer))));
        for (Future<?> racer : running) {
          // Only a deadlock takes this long.
          racer.get(2 + ROUNDS / 10, MINUTES);
        }
      } finally {
        threads.shutdownNow();
      }
    }

    private void start(Consumer<DeltaStore> racer) {
      try (Warehouse own = site.isServer() ? site.open() : null) {
        racer.accept((own == null ? shared : own).store(STORE, DeltaStore.class));
      }
    }
  }
}
