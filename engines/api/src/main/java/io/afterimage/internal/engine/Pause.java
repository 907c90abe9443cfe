package io.afterimage.internal.engine;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waiting for something that can only be polled. */
public final class Pause {
  private static final long MILLIS = 10;

  private Pause() {}

  /** Tries until an attempt succeeds or the time is up. */
  public static boolean until(BooleanSupplier attempt, Duration wait) {
    long start = System.nanoTime();
    while (!attempt.getAsBoolean()) {
      if (System.nanoTime() - start >= wait.toNanos()) {
        return false;
      }
      briefly();
    }
    return true;
  }

  static void briefly() {
    try {
      Thread.sleep(MILLIS);
    } catch (InterruptedException interrupt) {
      throw Failures.interrupted();
    }
  }
}
