package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.error.OutcomeUnknownException;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.model.TransferDefinition;
import io.afterimage.reliability.FailingConnections.Fault;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Store;
import io.afterimage.store.StoreStatus;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Makes the JDBC calls of each operation fail, one at a time. The system property {@code
 * afterimage.faults} says how many of them besides the last commit, or {@code all}; {@code
 * afterimage.seed} chooses them, and {@code afterimage.operations} is a pattern for the operations.
 */
class FailedCallTest {
  private static final String FAULTS = System.getProperty("afterimage.faults", "2");
  private static final boolean ALL = FAULTS.equals("all");

  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> aRequestIsWholeOrAbsentAndTheExceptionSaysWhich() {
    return Site.engines().stream()
        .map(engine -> DynamicTest.dynamicTest(engine, () -> failCallsOn(engine)));
  }

  private void failCallsOn(String engine) throws Exception {
    Site site = Site.made(engine, scratch.resolve(engine));
    Random random = new Random(Long.getLong("afterimage.seed", 1) + engine.hashCode());
    try (Site.Direct direct = site.direct();
        HikariDataSource pool = new HikariDataSource()) {
      // Behind a pool, a lock that was not released would outlive the closing of its connection.
      pool.setJdbcUrl(site.url());
      FailingConnections connections =
          new FailingConnections(
              site.isServer()
                  ? pool::getConnection
                  : () -> DriverManager.getConnection(site.url()));
      for (Scenario scenario : Scenario.all(scratch)) {
        if (scenario.name().matches(System.getProperty("afterimage.operations", ".*"))) {
          try (Trial trial = new Trial(scenario, connections, direct)) {
            trial.run(random);
          }
        }
      }
    }
    site.assertClean();
  }

  /** All faults of one operation on one engine. */
  private static final class Trial implements AutoCloseable {
    private final Scenario scenario;
    private final FailingConnections connections;
    private final Site.Direct direct;
    private Warehouse warehouse;
    private List<Object> before;
    private List<Object> after;

    Trial(Scenario scenario, FailingConnections connections, Site.Direct direct) {
      this.scenario = scenario;
      this.connections = connections;
      this.direct = direct;
      open();
    }

    void run(Random random) throws SQLException {
      setUp();
      before = state();
      connections.arm(Fault.NONE);
      scenario.operation().accept(warehouse);
      List<String> calls = connections.disarm();
      after = state();
      assertThat(after).as(scenario.name()).isNotEqualTo(before);
      List<Fault> faults = faults(calls, random);
      boolean done = true;
      for (Fault fault : faults) {
        if (done) {
          setUp();
        }
        try {
          // What is absent is tried again by the next fault's run, and by the last one to its end.
          done = survive(fault);
          if (!done && (ALL || fault.equals(faults.get(faults.size() - 1)))) {
            scenario.operation().accept(warehouse);
            assertThat(state()).as("after trying again").isEqualTo(after);
            done = true;
          }
        } catch (RuntimeException | AssertionError failure) {
          throw new AssertionError(
              scenario.name() + ", " + fault + " in " + calls.get(fault.call()) + ": " + failure,
              failure);
        }
      }
      dropAll();
      if (ALL) {
        System.out.println(
            direct.site().engine() + ", " + scenario.name() + ": " + faults.size() + " faults");
      }
    }

    private static List<Fault> faults(List<String> calls, Random random) {
      List<Fault> faults = new ArrayList<>();
      for (int call = 0; call < calls.size(); call++) {
        faults.add(new Fault(call, false));
        if (calls.get(call).equals("commit")) {
          faults.add(new Fault(call, true));
        }
      }
      if (ALL) {
        return faults;
      }
      Collections.shuffle(faults, random);
      int commit = calls.lastIndexOf("commit");
      return Stream.concat(
              faults.stream().limit(Integer.parseInt(FAULTS)),
              Stream.of(new Fault(commit, random.nextBoolean())))
          .distinct()
          .toList();
    }

    /** Runs the operation into a fault, and says whether it took effect. */
    private boolean survive(Fault fault) throws SQLException {
      List<List<Object>> allowed;
      connections.arm(fault);
      try {
        scenario.operation().accept(warehouse);
        allowed = List.of(after);
      } catch (StorageException failure) {
        assertThat(failure).hasMessageContaining("injected failure");
        allowed = List.of(before);
      } catch (OutcomeUnknownException failure) {
        assertThat(failure).hasMessageContaining("injected failure of commit");
        allowed = List.of(before, after);
      } finally {
        connections.disarm();
      }
      assertThat(connections.openConnections()).as("open connections").isZero();
      // Even to be refused, a drop needs the lock that all other work shares.
      assertThatThrownBy(() -> warehouse.drop("absent")).isInstanceOf(RefusedException.class);
      direct.assertNothingUnfinished();
      List<Object> found = state();
      assertThat(found).isIn(allowed);
      warehouse.close();
      open();
      assertThat(state()).as("after reopening").isEqualTo(found);
      return found.equals(after);
    }

    private void setUp() {
      dropAll();
      scenario.setUp().accept(warehouse);
    }

    private void dropAll() {
      warehouse.model().transfers().forEach(transfer -> warehouse.drop(transfer.name()));
      warehouse.model().sources().forEach(source -> warehouse.drop(source.name()));
      warehouse.stores().forEach(store -> warehouse.drop(store.name()));
    }

    /** All that can be seen, but for ids and times. Every store must pass its check. */
    private List<Object> state() {
      List<Object> state = new ArrayList<>();
      try {
        state.add(direct.tables());
      } catch (SQLException failure) {
        throw new AssertionError(failure);
      }
      for (Store store : warehouse.stores()) {
        assertThat(store.check()).as("check").isEmpty();
        StoreStatus status = store.status();
        state.addAll(List.of(store.definition(), status.rows(), status.waitingRecords()));
        status.subscribers().forEach(one -> state.add(one.name() + " " + one.pendingImages()));
        store
            .requests()
            .forEach(
                made ->
                    state.add(
                        made.kind()
                            + " "
                            + made.state()
                            + " "
                            + made.records()
                            + " "
                            + made.counts()));
        state.add(
            store.rows().where("id < 10").toList().stream()
                .map(Object::toString)
                .sorted()
                .toList());
        if (store instanceof DeltaStore deltas) {
          state.add(
              deltas.changes().where("id < 10").toList().stream()
                  .map(image -> image.mode() + " " + image.row())
                  .sorted()
                  .toList());
        }
      }
      for (TransferDefinition transfer : warehouse.model().transfers()) {
        warehouse
            .errors(transfer.name())
            .records()
            .forEach(held -> state.add(held.state() + " " + held.cells() + " " + held.cause()));
        warehouse
            .passRates(transfer.name())
            .forEach(rate -> state.add(rate.check() + " " + rate.rate()));
      }
      return state;
    }

    private void open() {
      warehouse =
          Warehouse.open(
              connections.dataSource(), WarehouseOptions.defaults().lockWait(Duration.ZERO));
    }

    @Override
    public void close() {
      warehouse.close();
    }
  }
}
