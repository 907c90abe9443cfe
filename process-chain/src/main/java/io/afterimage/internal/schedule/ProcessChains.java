package io.afterimage.internal.schedule;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.chain.Chains;
import io.afterimage.chain.RunningChain;
import io.afterimage.chain.Scheduler;
import io.afterimage.chain.StepFunction;
import io.afterimage.chain.StepRun;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.chain.Launcher;
import io.afterimage.internal.chain.SourceFacts;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.journal.StoredRun;
import io.afterimage.model.ChainDefinition.Schedule;
import io.afterimage.store.Storage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The chains of one open warehouse. */
public final class ProcessChains implements Chains {
  private final Journal journal;
  private final SourceFacts sources;
  private final Launcher launcher;
  private final List<PollingScheduler> schedulers = new CopyOnWriteArrayList<>();

  /** Chains whose steps work on a warehouse. Secret webhooks are looked for in the environment. */
  public ProcessChains(
      Journal journal, Storage warehouse, SourceFacts sources, Map<String, String> environment) {
    this.journal = journal;
    this.sources = sources;
    this.launcher = new Launcher(journal, warehouse, sources, environment);
  }

  @Override
  public RunningChain start(String name, boolean resume, Consumer<StepRun> onStep) {
    return launcher
        .tryStart(
            name,
            (page, chain) ->
                Optional.of(
                    page.runs()
                        .begin(
                            chain,
                            ChainRun.Trigger.MANUAL,
                            resume ? unfinished(page, chain) : null,
                            null)),
            onStep)
        .orElseThrow(
            () ->
                new BusyException(
                    "Chain %s is running. Nothing was started. `runs %1$s` shows how far it is."
                        .formatted(name)));
  }

  @Override
  public List<ChainRun> runs(@Nullable String chain, int limit) {
    return settled(
        page ->
            page.runs().newest(chain == null ? null : page.chain(chain).id(), Math.max(0, limit)));
  }

  @Override
  public ChainRun runOf(long id) {
    return settled(page -> page.runs().get(id).run());
  }

  @Override
  public List<StepRun> steps(long run) {
    return settled(page -> page.steps(page.runs().get(run).id()).all());
  }

  @Override
  public List<ChainStatus> status() {
    return settled(
        page -> {
          Map<Long, Instant> served = page.marks().served();
          return page.chains().all().stream()
              .map(chain -> status(page, chain, served.get(chain.id())))
              .toList();
        });
  }

  @Override
  public void register(String name, StepFunction code) {
    launcher.register(name, code);
  }

  @Override
  public Scheduler scheduler() {
    PollingScheduler scheduler = new PollingScheduler(launcher, sources);
    schedulers.removeIf(PollingScheduler::isClosed);
    schedulers.add(scheduler);
    return scheduler;
  }

  /** Stops the schedulers and the runs, while the warehouse can still record that. */
  public void stop() {
    schedulers.forEach(PollingScheduler::close);
    launcher.close();
  }

  private <T> T settled(Function<Page, T> reading) {
    journal.settle();
    return journal.read(reading);
  }

  private static ChainStatus status(Page page, StoredChain chain, @Nullable Instant served) {
    Schedule schedule = chain.definition().schedule();
    return new ChainStatus(
        chain.definition(),
        page.runs().lastOf(chain.id()).map(StoredRun::run).orElse(null),
        schedule == null || served == null ? null : new Cron(schedule).next(served));
  }

  private static StoredRun unfinished(Page page, StoredChain chain) {
    Optional<StoredRun> last = page.runs().lastOf(chain.id());
    return last.filter(run -> run.run().isUnfinished())
        .orElseThrow(
            () ->
                new RefusedException(
                    ErrorCode.NOT_APPLICABLE,
                    "There is nothing to resume: "
                        + last.map(run -> "run " + run.id() + " of " + chain.name() + " succeeded")
                            .orElse(chain.name() + " has never run")
                        + ". Leave out --resume to run it afresh."));
  }
}
