package io.afterimage.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/** The most resident memory that a process has had, in bytes. Only Linux tells. */
public final class PeakMemory {
  private static final long PAUSE_NANOS = 20_000_000;

  private PeakMemory() {}

  /** Empty once the process has ended. */
  public static OptionalLong of(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
          .findFirst();
    } catch (IOException untold) {
      return OptionalLong.empty();
    }
  }

  /** Reports it again and again, for as long as the process runs. */
  static void follow(ProcessHandle process, LongConsumer peak) {
    while (process.isAlive()) {
      of(process).ifPresent(peak);
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }
}
