package io.afterimage.internal.opening;

import io.afterimage.error.BusyException;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Pause;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One holder's right to an embedded database. Its locks live in one {@code Warehouse}, so a second,
 * in this process or another, must wait.
 */
final class Claim implements AutoCloseable {
  /** A file lock cannot tell two holders in one process apart, and closing either would free it. */
  private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();

  private static final long LOCKED_BYTE = 1L << 20;

  private final String database;
  private final AtomicBoolean held = new AtomicBoolean(true);
  private @Nullable FileChannel file;

  private Claim(String database) {
    this.database = database;
  }

  /** Claims a database against others in this process. */
  static Claim inProcess(String database, Duration wait) {
    if (!Pause.until(() -> HELD_HERE.add(database), wait)) {
      throw busy(database, "this very process (" + ProcessHandle.current().pid() + ")");
    }
    return new Claim(database);
  }

  /** Claims a folder against every process. */
  static Claim onFolder(Path folder, Duration wait) throws IOException {
    Claim claim = inProcess(folder.toRealPath().toString(), wait);
    try {
      claim.lock(folder.resolve("warehouse.lock"), wait);
      return claim;
    } catch (IOException | RuntimeException failure) {
      claim.close();
      throw failure;
    }
  }

  private void lock(Path lockFile, Duration wait) throws IOException {
    FileChannel channel =
        FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    file = channel;
    if (!Pause.until(() -> tryLock(channel), wait)) {
      throw busy(database, "process " + Files.readString(lockFile).strip());
    }
    // Only for the message above, so a full disk must not keep the warehouse shut.
    Failures.closeQuietly(
        () ->
            channel.write(
                StandardCharsets.UTF_8.encode(
                    String.format(Locale.ROOT, "%-20d", ProcessHandle.current().pid()))));
  }

  /** Locks a byte past the text, which some systems would otherwise not let a waiter read. */
  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock(LOCKED_BYTE, 1, false) != null;
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  private static BusyException busy(String database, String holder) {
    return new BusyException(
        "The warehouse "
            + database
            + " is held by "
            + holder
            + ", and an embedded warehouse has one holder at a time. Try again once that has closed it, or use PostgreSQL to share one.");
  }

  @Override
  public void close() {
    if (held.getAndSet(false)) {
      if (file != null) {
        Failures.closeQuietly(file);
      }
      HELD_HERE.remove(database);
    }
  }
}
