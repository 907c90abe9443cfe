package io.afterimage.internal.chain;

import io.afterimage.chain.StepRun.State;
import io.afterimage.error.AfterimageException;
import io.afterimage.internal.catalog.Fence;
import io.afterimage.internal.catalog.Overseers;
import io.afterimage.internal.engine.Futures;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Durations;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One try at a step, on a thread of its own, which the caller's thread watches. */
final class Attempt {
  private static final Duration NO_LIMIT = Duration.ofNanos(Long.MAX_VALUE);

  private final ChainStep step;
  private final Fence fence;
  private final CompletableFuture<Optional<String>> done = new CompletableFuture<>();
  private final Thread thread;

  /** What an attempt came to. */
  record Outcome(State state, @Nullable String message) {}

  /**
   * Starts the work.
   *
   * @param work returns what it has to say
   */
  Attempt(Overseers overseers, long run, ChainStep step, Callable<Optional<String>> work) {
    this.step = step;
    Fence own = new StepFence(run, step);
    this.fence = own;
    this.thread =
        Threads.start(
            "step-" + step.name(),
            () -> {
              overseers.appoint(own::admit);
              Threads.complete(done, work);
              own.over();
            });
  }

  /** Waits for the work to end, and stops it at its time limit or when the run is stopped. */
  Outcome await(CompletableFuture<?> runStopped) {
    Duration limit = Objects.requireNonNullElse(step.timeLimit(), NO_LIMIT);
    // On the thread that stops the run, so that nothing commits once that call has returned.
    CompletableFuture<?> stopped = runStopped.thenRun(this::shut);
    boolean inTime = Futures.endsWithin(CompletableFuture.anyOf(done, stopped), limit);
    shut();
    fence.cancelStatementsUntil(done);
    // Java code may swallow the interrupt and return half done; the warehouse's own steps do not.
    boolean returned = done.isDone() && !done.isCompletedExceptionally();
    if (!fence.isShut() || (returned && step.kind() != ChainStep.Kind.JAVA)) {
      return outcome();
    }
    String how =
        done.isDone()
            ? "."
            : ". Its thread still runs and can commit nothing; the chain is held until it ends.";
    return inTime
        ? new Outcome(State.INTERRUPTED, "It was stopped with its run" + how)
        : new Outcome(
            State.FAILED, "It was stopped at its time limit of " + Durations.spell(limit) + how);
  }

  /** Done when the work has let go of its thread, which may be long after {@link #await}. */
  CompletableFuture<?> end() {
    return done;
  }

  /** A failure in words for the record. */
  static String describe(Throwable failure) {
    return failure instanceof AfterimageException || failure instanceof StepFailure
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }

  private synchronized void shut() {
    if (!done.isDone() && !fence.isShut()) {
      fence.shut(thread);
    }
  }

  private Outcome outcome() {
    try {
      return new Outcome(State.SUCCEEDED, done.join().orElse(null));
    } catch (CompletionException | CancellationException failure) {
      return new Outcome(
          State.FAILED, describe(Objects.requireNonNullElse(failure.getCause(), failure)));
    }
  }
}
