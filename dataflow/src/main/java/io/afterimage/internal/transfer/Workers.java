package io.afterimage.internal.transfer;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Threads that last for one call. */
final class Workers implements Executor, AutoCloseable {
  private final ExecutorService pool;

  Workers(String name, int threads) {
    this.pool =
        Executors.newFixedThreadPool(
            threads, new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
  }

  /** Waits for a result, and throws what its task threw. */
  static <T> T resultOf(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException failure) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(failure.getCause()));
      throw failure;
    }
  }

  /** Starts one task on a thread of its own. */
  static <T> CompletableFuture<T> start(String name, Supplier<T> task) {
    return CompletableFuture.supplyAsync(
        task,
        run -> {
          Thread thread = new Thread(run, name);
          thread.setDaemon(true);
          thread.start();
        });
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(task);
  }

  /** Waits for the tasks, so that none outlives the call. */
  @Override
  public void close() {
    pool.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(pool);
  }
}
