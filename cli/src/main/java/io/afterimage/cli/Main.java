package io.afterimage.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;

/** Runs one command as a process. */
public final class Main {
  private Main() {}

  /** Exits with 0 when done, 1 when refused or failed, and 2 for wrong usage. */
  public static void main(String[] arguments) {
    // System.out would swallow the write errors that decide whether a subscriber is acknowledged.
    Streams streams =
        new Streams(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            isTerminal("out"),
            isTerminal("err"));
    System.exit(
        Dispatcher.run(
            new Invocation(
                List.of(arguments),
                Path.of(""),
                System.getenv(),
                streams,
                WarehouseSupplier.OPEN_AND_CLOSE)));
  }

  /** Java cannot ask this of one stream, so the launcher does. */
  private static boolean isTerminal(String stream) {
    String told = System.getProperty("afterimage.terminal." + stream);
    return told == null ? System.console() != null : Boolean.parseBoolean(told);
  }
}
