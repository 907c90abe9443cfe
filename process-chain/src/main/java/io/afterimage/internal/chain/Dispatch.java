package io.afterimage.internal.chain;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.engine.Futures;
import io.afterimage.model.ChainStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Starts the steps of a run as their links are met, so many at a time. */
final class Dispatch {
  private final Frontier frontier;
  private final int parallel;
  private final Function<ChainStep, StepTask> tasks;
  private final CompletableFuture<Boolean> stopped;
  private final BlockingQueue<CompletableFuture<StepRun>> finished = new LinkedBlockingQueue<>();
  private int running;

  Dispatch(
      Frontier frontier,
      int parallel,
      Function<ChainStep, StepTask> tasks,
      CompletableFuture<Boolean> stopped) {
    this.frontier = frontier;
    this.parallel = parallel;
    this.tasks = tasks;
    this.stopped = stopped;
  }

  /** Returns the steps in the order of their ends. None outlives the call, even if it throws. */
  List<StepRun> run() {
    List<StepRun> ended = new ArrayList<>();
    try {
      for (advance(); running > 0; advance()) {
        StepRun step = Futures.resultOf(next());
        frontier.ended(step.step(), step.state());
        ended.add(step);
      }
      return ended;
    } finally {
      while (running > 0) {
        stopped.complete(true);
        next().cancel(false);
      }
    }
  }

  private void advance() {
    while (!stopped.isDone()) {
      Optional<ChainStep> ready = running < parallel ? frontier.takeReady() : Optional.empty();
      if (ready.isPresent()) {
        start(ready.get());
        continue;
      }
      Optional<ChainStep> skipped = frontier.takeSkipped();
      if (skipped.isEmpty()) {
        return;
      }
      frontier.ended(skipped.get().name(), tasks.apply(skipped.get()).skip().state());
    }
  }

  private void start(ChainStep step) {
    CompletableFuture<StepRun> result = new CompletableFuture<>();
    Threads.start(
        "watch-" + step.name(),
        () -> {
          Threads.complete(result, tasks.apply(step)::perform);
          finished.add(result);
        });
    running++;
  }

  private CompletableFuture<StepRun> next() {
    running--;
    return Uninterruptibles.takeUninterruptibly(finished);
  }
}
