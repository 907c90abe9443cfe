package io.afterimage.cli;

import io.afterimage.cli.handover.Client;
import io.afterimage.cli.handover.Turnstile;
import io.afterimage.cli.output.Messages;
import io.afterimage.error.OutcomeUnknownException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** Runs a command in the server that holds its warehouse, or else in this process. */
final class Dispatcher {
  private static final List<String> NEVER_HANDED_OVER = List.of("", "serve", "demo");

  private Dispatcher() {}

  @SuppressWarnings("try")
  static int run(Invocation invocation) {
    List<String> arguments = invocation.arguments();
    if (NEVER_HANDED_OVER.contains(Arguments.command(arguments))) {
      return Cli.run(invocation);
    }
    Path folder;
    try {
      folder =
          invocation.directory().resolve(invocation.warehouseName(Arguments.warehouse(arguments)));
    } catch (InvalidPathException unspeakable) {
      return Cli.run(invocation); // which says so
    }
    try {
      try (Turnstile unused = Turnstile.enter(folder)) {
        if (!Client.hasSocket(folder)) {
          return Cli.run(invocation);
        }
      }
      OptionalInt status = Client.handOver(folder, invocation);
      return status.isPresent() ? status.getAsInt() : Cli.run(invocation);
    } catch (IOException lost) {
      Failures.report(
          new OutcomeUnknownException(
              "The server stopped while it ran this command, so the output may be cut short.\n"
                  + "Each request is whole or absent; see 'afterimage requests' before trying again.",
              lost),
          new Messages(invocation.streams().err(), false, arguments),
          false);
      return 1;
    }
  }
}
