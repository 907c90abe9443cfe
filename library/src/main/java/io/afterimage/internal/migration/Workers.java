package io.afterimage.internal.migration;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.Names;
import io.afterimage.store.Progress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Threads that each take the most urgent task that is ready, of any phase. Reading comes first, as
 * it holds the sender; then tables in their order. After one failure no further task starts.
 */
final class Workers implements AutoCloseable {
  private static final Comparator<Task> URGENCY =
      Comparator.comparing((Task task) -> task.phase() != Phase.READ)
          .thenComparing(Task::table, Outline.ORDER)
          .thenComparingLong(Task::number);

  private final ThreadPoolExecutor threads;
  private final Progress progress;
  private final Map<String, Long> done = new HashMap<>();
  private final AtomicLong numbers = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private record Task(Phase phase, Outline table, long number, Runnable work)
      implements Runnable, Comparable<Task> {
    @Override
    public void run() {
      work.run();
    }

    @Override
    public int compareTo(Task other) {
      return URGENCY.compare(this, other);
    }
  }

  Workers(int jobs, Progress progress) {
    this.progress = progress;
    this.threads =
        new ThreadPoolExecutor(
            jobs,
            jobs,
            0,
            TimeUnit.SECONDS,
            new PriorityBlockingQueue<>(),
            new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("afterimage-migration-%d")
                .build());
  }

  static CompletableFuture<?> all(Stream<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture[]::new));
  }

  <T> CompletableFuture<T> submit(Phase phase, Outline table, Supplier<T> work) {
    return CompletableFuture.supplyAsync(
        () -> unlessFailed(work),
        task -> threads.execute(new Task(phase, table, numbers.incrementAndGet(), task)));
  }

  /** Tells the listener that so many more rows of a table are through a phase. */
  synchronized void advance(Phase phase, Outline table, long rows) {
    if (table.rows() > 0) {
      String step = Names.fold(phase.name()) + " " + table.name();
      progress.update(step, done.merge(step, rows, Long::sum), table.rows());
    }
  }

  /** Waits for some work, and throws the first failure of any. */
  void await(CompletableFuture<?> work) {
    try {
      work.get();
    } catch (InterruptedException interrupt) {
      failure.compareAndSet(null, Failures.interrupted());
    } catch (ExecutionException failed) {
      failure.compareAndSet(null, failed.getCause());
    }
    Throwable first = failure.get();
    if (first != null) {
      Throwables.throwIfUnchecked(first);
      throw new IllegalStateException(first);
    }
  }

  /** Waits for the tasks that are running, since they use what the caller is about to close. */
  @Override
  public void close() {
    failure.compareAndSet(null, new CancellationException());
    threads.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }

  private <T> T unlessFailed(Supplier<T> work) {
    if (failure.get() != null) {
      throw new CancellationException();
    }
    try {
      return work.get();
    } catch (RuntimeException | Error thrown) {
      failure.compareAndSet(null, thrown);
      throw thrown;
    }
  }
}
