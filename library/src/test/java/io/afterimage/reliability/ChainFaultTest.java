package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.RunningChain;
import io.afterimage.chain.StepRun;
import io.afterimage.error.BusyException;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import io.afterimage.reliability.FailingConnections.Fault;
import io.afterimage.store.LoadOptions;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Chains whose commits, connections or steps misbehave. */
class ChainFaultTest {
  /** A full transfer into a store without a key: done twice, it would double the rows. */
  static final String COPY =
      """
      stores:
        orders: {key: {id: integer}}
        archive: {type: write-optimized, fields: {id: integer}}
      transfers:
        copy: {from: orders, to: archive, mode: full}
      """;

  private static final String MODEL =
      COPY
          + """
      chains:
        nightly:
          steps:
            copy: {transfer: copy, retries: 1, retry_wait: 0s}
      """;

  private final String url = PostgresServer.freshUrl();
  private final FailingConnections connections =
      new FailingConnections(() -> DriverManager.getConnection(url));
  private final List<String> calls = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStepWhoseCommitFailsIsRetriedOnlyIfThatTookNoEffect(boolean tookEffect) {
    try (Warehouse warehouse = Warehouse.open(url)) {
      warehouse.apply(ModelFile.parse(MODEL, "model.yaml"));
      warehouse.store("orders").load(List.of(Map.of("id", 1)), LoadOptions.activating());
    }
    try (Warehouse warehouse = Warehouse.open(connections.dataSource())) {
      rehearse(warehouse);

      StepRun step = run(warehouse, new Fault(calls.indexOf("commit"), tookEffect));

      assertThat(step.state()).isEqualTo(StepRun.State.SUCCEEDED);
      assertThat(step.attempts()).isEqualTo(tookEffect ? 1 : 2);
      assertThat(String.valueOf(step.message()).contains("The commit failed"))
          .isEqualTo(tookEffect);
      assertThat(warehouse.store("archive").rows().toList()).hasSize(4);
    }
  }

  @Test
  void aTableThatWasReadIsNotReadAgainWhenTheCommitsAnswerIsLost() {
    try (Warehouse warehouse = Warehouse.open(url)) {
      String outside =
          "sources: {table: {url: '%s', query: select 1 as id, delta: after-images}}\n"
              .formatted(url);
      warehouse.apply(
          ModelFile.parse(outside + MODEL.replace("from: orders", "from: table"), "model.yaml"));
    }
    try (Warehouse warehouse = Warehouse.open(connections.dataSource())) {
      rehearse(warehouse);
      // The first commit is that of the records held back before.
      int second =
          IntStream.range(0, calls.size())
              .filter(call -> calls.get(call).equals("commit"))
              .toArray()[1];

      StepRun step = run(warehouse, new Fault(second, true));

      assertThat(step.message()).contains("It had committed", "The commit failed");
      assertThat(warehouse.store("archive").rows().toList()).hasSize(4);
    }
  }

  @Test
  void aStepThatWillNotStopFailsItsRunAndHoldsItsChainUntilItEnds() {
    CompletableFuture<String> release = new CompletableFuture<>();
    try (Warehouse warehouse = Warehouse.open(url)) {
      ChainStep deaf =
          ChainStep.of("deaf", ChainStep.Kind.JAVA, "deaf")
              .timeLimit(Duration.ofMillis(100))
              .retries(3, Duration.ZERO);
      warehouse.apply(Model.of().with(ChainDefinition.of("nightly", deaf)));
      warehouse.chains().register("deaf", call -> release.join());

      ChainRun run = warehouse.chains().run("nightly");

      assertThat(run.error()).contains("time limit of 100ms. Its thread still runs");
      assertThat(warehouse.chains().steps(run.id()).get(0).attempts()).isEqualTo(1);
      assertThatThrownBy(() -> warehouse.chains().resume("nightly"))
          .isInstanceOf(BusyException.class);
      // A nested chain waits for its turn.
      warehouse.apply(
          Model.of()
              .with(
                  ChainDefinition.of("outer", ChainStep.of("n", ChainStep.Kind.CHAIN, "nightly"))));
      release.complete("done");
      assertThat(warehouse.chains().run("outer").state()).isEqualTo(ChainRun.State.SUCCEEDED);
    }
  }

  @Test
  void aRunThatLosesItsConnectionDoesNotGoOnBesideItsSuccessor(@TempDir Path folder)
      throws Exception {
    Site site = Site.made("postgresql", folder);
    CountDownLatch begun = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    try (Warehouse cutOff = site.open();
        Warehouse other = site.open()) {
      cutOff.apply(ModelFile.parse(COPY + "chains: {c: {steps: {a: {java: late}}}}", "model.yaml"));
      cutOff
          .chains()
          .register(
              "late",
              call -> {
                begun.countDown();
                release.await();
                call.warehouse()
                    .store("archive")
                    .load(List.of(Map.of("id", 1)), LoadOptions.defaults());
              });
      RunningChain run = cutOff.chains().start("c", false, step -> {});
      begun.await();
      try (Site.Direct direct = site.direct()) {
        direct.column(
            "select pg_terminate_backend(pid, 60000) from pg_locks join pg_stat_activity using (pid)"
                + " where locktype = 'advisory' and application_name = current_setting('application_name')");
      }
      assertThat(other.chains().runOf(run.id()).state()).isEqualTo(ChainRun.State.INTERRUPTED);

      release.countDown();

      assertThatThrownBy(run::await).hasMessageContaining("lost its hold on the chain");
      assertThat(other.store("archive").rows().toList()).isEmpty();
    }
  }

  /** From the third run on, each makes the same calls. */
  private void rehearse(Warehouse warehouse) {
    IntStream.range(0, 3).forEach(rehearsal -> run(warehouse, Fault.NONE));
  }

  /** Counts calls from the start of the first attempt, and notes them. */
  private StepRun run(Warehouse warehouse, Fault fault) {
    ChainRun run =
        warehouse
            .chains()
            .start(
                "nightly",
                false,
                step -> {
                  calls.clear();
                  calls.addAll(connections.disarm());
                  if (step.attempts() == 1 && step.ended() == null && step.message() == null) {
                    connections.arm(fault);
                  }
                })
            .await();
    return warehouse.chains().steps(run.id()).get(0);
  }
}
