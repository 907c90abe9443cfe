package io.afterimage.internal.engine;

import com.google.common.base.Throwables;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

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
}
