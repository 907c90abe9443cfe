package io.afterimage.cli.handover;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a server that is starting from shutting out a command that has just found no server. Such a
 * command holds a shared lock, and the server listens first and then waits for that. Correctness
 * rests on the warehouse's own lock, so where this one cannot be had, work goes on without it.
 */
public final class Turnstile implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(20);

  private @Nullable FileChannel file;

  private Turnstile() {}

  /** Tells a later server that a command may be about to open this warehouse. */
  public static Turnstile enter(Path warehouse) {
    Turnstile turnstile = new Turnstile();
    turnstile.tryLock(warehouse, true);
    return turnstile;
  }

  /** Waits so long for the commands that entered earlier. */
  public static void awaitEmpty(Path warehouse, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (System.nanoTime() - deadline < 0) {
      try (Turnstile turnstile = new Turnstile()) {
        if (turnstile.tryLock(warehouse, false)) {
          return;
        }
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
  }

  /** False if another process is in the way. */
  private boolean tryLock(Path warehouse, boolean shared) {
    if (!Files.exists(warehouse.resolve("warehouse.lock"))) {
      return true; // no embedded warehouse is there
    }
    try {
      file =
          FileChannel.open(
              warehouse.resolve("commands.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      return file.tryLock(0, 1, shared) != null;
    } catch (IOException | OverlappingFileLockException unavailable) {
      return true;
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
