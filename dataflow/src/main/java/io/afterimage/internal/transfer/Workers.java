package io.afterimage.internal.transfer;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.engine.Pages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Threads that last for one call. */
final class Workers implements Executor, AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Small, as each character of a text can become a row of results. */
  private static final int BATCH_WEIGHT = 1 << 15;

  private final ExecutorService pool;

  Workers(String name, int threads) {
    this.pool =
        Executors.newFixedThreadPool(
            threads, new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
  }

  /**
   * Works on rows in parallel, a few batches at a time, and hands the results over in order. This
   * thread alone reads and hands over, so both may use its session.
   */
  static <T> void inOrder(
      String name, Pages rows, Function<@Nullable Object[], T> work, Consumer<T> results) {
    try (Workers workers = new Workers(name, CORES)) {
      Deque<CompletableFuture<List<T>>> running = new ArrayDeque<>();
      while (rows.hasNext() || !running.isEmpty()) {
        if (rows.hasNext() && running.size() < 4 * CORES) {
          List<@Nullable Object[]> batch = new ArrayList<>();
          for (long weight = 0; weight < BATCH_WEIGHT && rows.hasNext(); ) {
            batch.add(rows.next());
            weight += Pages.weigh(batch.get(batch.size() - 1));
          }
          running.add(
              CompletableFuture.supplyAsync(() -> batch.stream().map(work).toList(), workers));
        } else {
          Futures.resultOf(running.remove()).forEach(results);
        }
      }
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
