package io.afterimage.internal.chain;

import io.afterimage.internal.catalog.Sponsor;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The threads of runs and steps. None is pooled, so an interrupt reaches only what it is for. */
public final class Threads {
  private Threads() {}

  /** Starts a daemon that inherits only its sponsor, and so is not the step that made it. */
  public static Thread start(String name, Runnable work) {
    Optional<Sponsor> sponsor = Sponsor.current();
    Runnable sponsored =
        () -> {
          sponsor.ifPresent(Sponsor::adopt);
          work.run();
        };
    Thread thread = new Thread(null, sponsored, "afterimage-" + name, 0, false);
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
}
