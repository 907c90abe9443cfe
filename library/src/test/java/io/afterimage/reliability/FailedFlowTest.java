package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.afterimage.Warehouse;
import io.afterimage.error.OutcomeUnknownException;
import io.afterimage.error.StorageException;
import io.afterimage.fixtures.flow.RandomFlow;
import io.afterimage.fixtures.flow.RandomRepair;
import io.afterimage.reliability.FailingConnections.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Law 2 on random models, and random repairs of held records, while JDBC calls fail. The system
 * property {@code afterimage.flows} says how many, and {@code afterimage.seed} the first.
 */
class FailedFlowTest {
  private static final int STEPS = 15;

  @TempDir Path scratch;
  private int failures;

  @Tag("flows")
  @TestFactory
  Stream<DynamicTest> noFailureLetsATargetDriftFromItsSources() {
    return Site.engines().stream()
        .map(engine -> DynamicTest.dynamicTest(engine, () -> runOn(engine)));
  }

  private void runOn(String engine) throws Exception {
    Site site = Site.made(engine, scratch.resolve(engine));
    long first = Long.getLong("afterimage.seed", 1);
    failures = 0;
    try (Site.Direct direct = site.direct();
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(site.url());
      FailingConnections connections =
          new FailingConnections(
              site.isServer()
                  ? pool::getConnection
                  : () -> DriverManager.getConnection(site.url()));
      try (Warehouse warehouse = Warehouse.open(connections.dataSource())) {
        for (long seed = first; seed < first + Long.getLong("afterimage.flows", 1); seed++) {
          Random random = new Random(seed);
          new RandomFlow(warehouse, seed, call -> attempt(call, connections, random)).run(STEPS);
          Path inbox = Files.createTempDirectory(scratch, "inbox");
          new RandomRepair(warehouse, inbox, seed, call -> attempt(call, connections, random))
              .run(STEPS);
        }
      }
      direct.assertNothingUnfinished();
    }
    assertThat(failures).as("failures that were met").isPositive();
  }

  private boolean attempt(Runnable call, FailingConnections connections, Random random) {
    // A load makes some hundred calls, and a refresh some thousand.
    connections.arm(new Fault(random.nextInt(100 << random.nextInt(2, 6)), random.nextBoolean()));
    try {
      call.run();
      return true;
    } catch (StorageException | OutcomeUnknownException failure) {
      assertThat(failure).hasMessageContaining("injected failure");
      failures++;
      return false;
    } finally {
      connections.disarm();
    }
  }
}
