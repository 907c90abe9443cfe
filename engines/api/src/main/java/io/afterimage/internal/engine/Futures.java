package io.afterimage.internal.engine;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** Results from other threads. */
public final class Futures {
  private Futures() {}

  /** Waits for a result, and throws what its task threw. */
  public static <T> T resultOf(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException failure) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(failure.getCause()));
      throw failure;
    }
  }

  /** Whether something ends within a time, in whatever way. */
  public static boolean endsWithin(Future<?> something, Duration time) {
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
