package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.StepRun;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.reliability.FailingConnections.Fault;
import io.afterimage.store.LoadOptions;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A commit whose answer is lost leaves its caller in doubt, but not a chain. */
class ChainFaultTest {
  private static final String MODEL =
      """
      stores:
        orders: {key: {id: integer}}
        archive: {type: write-optimized, fields: {id: integer}}
      transfers:
        copy: {from: orders, to: archive, mode: full}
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
      run(warehouse, Fault.NONE);
      run(warehouse, Fault.NONE);

      StepRun step = run(warehouse, new Fault(calls.indexOf("commit"), tookEffect));

      assertThat(step.state()).isEqualTo(StepRun.State.SUCCEEDED);
      assertThat(step.attempts()).isEqualTo(tookEffect ? 1 : 2);
      assertThat(String.valueOf(step.message()).contains("The commit failed"))
          .isEqualTo(tookEffect);
      assertThat(warehouse.store("archive").rows().toList()).hasSize(3);
    }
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
