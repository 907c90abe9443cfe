package io.afterimage.cli;

import io.afterimage.cli.handover.Client;
import io.afterimage.cli.handover.Turnstile;
import io.afterimage.cli.output.Messages;
import io.afterimage.error.OutcomeUnknownException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Runs a command in the server that holds its warehouse, or else in this process. */
final class Dispatcher {
  private static final List<String> NEVER_HANDED_OVER = List.of("", "serve", "demo");
  private static final int MOST_OFFERS = 3;

  private Dispatcher() {}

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
      return runAt(folder, invocation);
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

  /** A server that hangs up before it takes the command may be followed by another. */
  @SuppressWarnings("try")
  private static int runAt(Path folder, Invocation invocation) throws IOException {
    for (int offers = 0; ; offers++) {
      Optional<Client> client;
      try (Turnstile unused = Turnstile.enter(folder)) {
        client = offers < MOST_OFFERS ? Client.connect(folder, invocation) : Optional.empty();
        if (client.isEmpty()) {
          return Cli.run(invocation);
        }
      }
      // Outside the turnstile, since a server that is starting waits for that to empty.
      OptionalInt status = client.get().handOver();
      if (status.isPresent()) {
        return status.getAsInt();
      }
    }
  }
}
