package io.afterimage.internal.chain;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.RunningChain;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.catalog.Sponsor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.StoredRun;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run that this process owns. One thread leads it, and each running step has its own. */
public final class Run implements RunningChain {
  private final Launcher launcher;
  private final Journal journal;
  private final ChainDefinition chain;
  private final StoredRun stored;
  private final Consumer<StepRun> onStep;
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
  private final CompletableFuture<ChainRun> result = new CompletableFuture<>();
  private final List<CompletableFuture<?>> stragglers = new CopyOnWriteArrayList<>();

  Run(Launcher launcher, ChainDefinition chain, StoredRun stored, Consumer<StepRun> onStep) {
    this.launcher = launcher;
    this.journal = launcher.journal();
    this.chain = chain;
    this.stored = stored;
    this.onStep = onStep;
  }

  @Override
  public long id() {
    return stored.id();
  }

  @Override
  public ChainRun await() {
    return Futures.resultOf(result);
  }

  @Override
  public void stop() {
    stopped.complete(true);
  }

  /** Done when {@link #await} would return or throw. */
  public CompletableFuture<ChainRun> result() {
    return result;
  }

  /** Stops some runs together, and waits for them. */
  public static void stopAll(List<Run> runs) {
    runs.forEach(Run::stop);
    runs.forEach(run -> Failures.closeQuietly(run::await));
  }

  /** Starts the run, which closes the session that holds its chain when it is over. */
  void start(Session owner) {
    Sponsor.current().ifPresent(sponsor -> sponsor.onStop(this::stop));
    Threads.start("chain-" + chain.name(), () -> Threads.complete(result, () -> lead(owner)));
  }

  CompletableFuture<?> stopped() {
    return stopped;
  }

  /** Keeps the chain from being run again until some work of this run has ended. */
  void holdUntil(CompletableFuture<?> work) {
    if (!work.isDone()) {
      stragglers.add(work);
    }
  }

  /** A listener that fails must not fail the run. */
  void tell(StepRun step) {
    Failures.closeQuietly(() -> onStep.accept(step));
  }

  String keyOf(ChainStep step) {
    return "run-" + stored.origin() + "-" + step.name();
  }

  /** Runs the chain that a step names. */
  void nest(ChainStep step) throws InterruptedException {
    new Nesting(launcher, id(), step, onStep).run();
  }

  private ChainRun lead(Session owner) {
    ChainRun ended;
    try {
      try {
        ended = runSteps();
      } finally {
        CompletableFuture.allOf(stragglers.toArray(CompletableFuture<?>[]::new))
            .whenComplete((nothing, failure) -> owner.close());
      }
    } catch (RuntimeException failure) {
      // Nothing can be recorded, as when the database is down: just what someone should hear of.
      launcher.alarm().raise(chain, unrecorded(failure));
      throw failure;
    }
    return ended.isUnfinished() ? launcher.alarm().raise(chain, ended) : ended;
  }

  private ChainRun runSteps() {
    Frontier frontier =
        new Frontier(
            chain.steps(),
            journal.read(page -> page.steps(id()).all()).stream()
                .filter(StepRun::carriedOver)
                .map(StepRun::step)
                .collect(Collectors.toSet()));
    List<StepRun> ended = new Dispatch(frontier, chain.parallel(), this::task, stopped).run();
    Optional<String> failure =
        ended.stream()
            .filter(step -> step.state() == StepRun.State.FAILED)
            .findFirst()
            .map(step -> "Step " + step.step() + " failed: " + step.message());
    if (failure.isPresent()) {
      return end(ChainRun.State.FAILED, failure.get());
    }
    return frontier.isEmpty()
            && ended.stream().noneMatch(step -> step.state() == StepRun.State.INTERRUPTED)
        ? end(ChainRun.State.SUCCEEDED, null)
        : end(ChainRun.State.INTERRUPTED, "It was stopped.");
  }

  private StepTask task(ChainStep step) {
    return new StepTask(journal, launcher.actions(), this, step);
  }

  private ChainRun end(ChainRun.State state, @Nullable String error) {
    return journal.write(
        page -> {
          page.runs().end(id(), state, error);
          return page.runs().get(id()).run();
        });
  }

  private ChainRun unrecorded(RuntimeException failure) {
    ChainRun begun = stored.run();
    return new ChainRun(
        id(),
        begun.chain(),
        ChainRun.State.INTERRUPTED,
        begun.trigger(),
        begun.resumes(),
        begun.parent(),
        begun.started(),
        journal.clock().instant(),
        Attempt.describe(failure),
        null);
  }
}
