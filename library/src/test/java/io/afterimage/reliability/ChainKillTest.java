package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.Chains;
import io.afterimage.chain.Scheduler;
import io.afterimage.store.LoadOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Kills a process between the commit of a step and the record of its end. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGKILL")
class ChainKillTest {
  private static final String MODEL =
      ChainFaultTest.COPY
          + """
      chains:
        nightly:
          webhook: {env: HOOK}
          steps:
            mail: {java: mail}
            copy: {transfer: copy}
            check: {check: archive, after: [copy, mail]}
      """;

  @TempDir Path scratch;

  @ParameterizedTest
  @MethodSource("io.afterimage.reliability.Site#engines")
  void aKilledRunShowsAsInterruptedAndResumesWithoutRepeatingWhatCommitted(String engine)
      throws Exception {
    Site site = Site.at(engine, scratch.resolve("warehouse"));
    try (Warehouse warehouse = Warehouse.create(site.folder(), site.engineArgument())) {
      warehouse.apply(ModelFile.parse(MODEL, "model.yaml"));
      warehouse.store("orders").load(List.of(Map.of("id", 1)), LoadOptions.activating());
    }
    try (Child child = new Child(scratch, Doomed.class, site.folder())) {
      assertThat(child.next()).isEqualTo("committed");
      child.kill();
    }
    site.awaitDisconnects();

    try (Listener hook = new Listener(200);
        Warehouse warehouse =
            Warehouse.open(
                site.folder(), WarehouseOptions.defaults().environment(hook.environment("HOOK")))) {
      Chains chains = warehouse.chains();
      ChainRun killed = chains.runs("nightly", 1).get(0);
      assertThat(killed.state()).isEqualTo(ChainRun.State.INTERRUPTED);
      assertThat(chains.steps(killed.id()))
          .map(step -> step.state() + " " + step.requests().size())
          .containsExactly("interrupted 0", "succeeded 1", "waiting 0");
      try (Scheduler scheduler = chains.scheduler()) {
        scheduler.poll();
        scheduler.poll();
      }
      assertThat(hook.bodies()).singleElement().asString().contains("\"state\":\"interrupted\"");

      chains.register("mail", call -> {});
      assertThat(chains.resume("nightly").state()).isEqualTo(ChainRun.State.SUCCEEDED);
      assertThat(warehouse.store("archive").rows().toList()).hasSize(1);
    }
    site.assertClean();
  }

  /** Hangs in its Java step, and in reading the time at which its transfer ended. */
  static final class Doomed {
    private Doomed() {}

    public static void main(String[] arguments) throws Exception {
      CountDownLatch mailing = new CountDownLatch(1);
      AtomicBoolean copying = new AtomicBoolean();
      InstantSource trap =
          () -> {
            if (copying.get()) {
              Child.report("committed");
              Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
            }
            return Instant.now();
          };
      Chains chains =
          Warehouse.open(
                  Path.of(arguments[0]),
                  WarehouseOptions.defaults().clock(trap.withZone(ZoneOffset.UTC)))
              .chains();
      chains.register(
          "mail",
          call -> {
            mailing.countDown();
            Child.awaitParent();
          });
      chains.start(
          "nightly",
          false,
          step -> {
            if (step.step().equals("copy")) {
              Uninterruptibles.awaitUninterruptibly(mailing);
              copying.set(true);
            }
          });
      Child.awaitParent();
    }
  }
}
