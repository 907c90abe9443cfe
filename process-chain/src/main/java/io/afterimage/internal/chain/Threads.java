package io.afterimage.internal.chain;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The threads of runs and steps. None is pooled, so an interrupt reaches only what it is for. */
public final class Threads {
  private Threads() {}

  /** Starts a daemon that inherits nothing, so that it does not count as the step that made it. */
  public static Thread start(String name, Runnable work) {
    Thread thread = new Thread(null, work, "afterimage-" + name, 0, false);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Runs work, and hands its result or whatever it throws to a future. */
  static <T extends @Nullable Object> void complete(CompletableFuture<T> result, Callable<T> work) {
    try {
      result.complete(work.call());
    } catch (Exception | Error failure) {
      result.completeExceptionally(failure);
    }
  }

  /** Whether something ends within a time, in whatever way. */
  static boolean endsWithin(Future<?> something, Duration time) {
    try {
      Uninterruptibles.getUninterruptibly(something, time);
      return true;
    } catch (ExecutionException failed) {
      return true;
    } catch (TimeoutException late) {
      return false;
    }
  }
}
