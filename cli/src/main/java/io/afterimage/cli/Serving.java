package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.chain.Scheduler;
import io.afterimage.cli.handover.Listener;
import io.afterimage.cli.handover.Turnstile;
import io.afterimage.console.Console;
import io.afterimage.server.Access;
import io.afterimage.server.Server;
import io.afterimage.server.ServerLimits;
import io.afterimage.server.ServerOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;

/** The life of {@code serve}: what starts and stops, and in which order. */
record Serving(ServeCommand command, Context context) {
  private static final int MEBIBYTE = 1 << 20;

  void run() {
    if (!context.hasWarehouse()) {
      context.warehouse(); // refuses before anything is made
    }
    Path folder = context.warehouseFolder();
    try (StopSignal stop = new StopSignal();
        Listener commands = Listener.in(folder)) {
      Turnstile.awaitEmpty(folder, context.warehouseOptions().lockWait());
      Warehouse warehouse = context.warehouse();
      if (warehouse.engine().equals("postgresql")) {
        commands.refuseMore(); // nobody is locked out there
      } else {
        commands.lend(warehouse);
      }
      Console console = new Console(warehouse, context.warehouseName(), Clock.systemDefaultZone());
      try (Server server = Server.start(warehouse, options(), console);
          Scheduler scheduler = warehouse.chains().scheduler()) {
        announce(server);
        if (!command.withoutScheduler) {
          scheduler.start(this::log);
        }
        stop.await();
        log("Stopping once the work in progress has finished.");
        commands.refuseMore();
      }
    }
  }

  private ServerOptions options() {
    ServerLimits usual = ServerLimits.DEFAULTS;
    Integer upload = command.uploadMebibytes;
    return ServerOptions.in(context.warehouseFolder().resolve("server"))
        .listen(command.address, command.port)
        .hostNames(command.hostNames)
        .limits(
            new ServerLimits(
                usual.postBytes(),
                upload == null ? usual.fileBytes() : (long) upload * MEBIBYTE,
                Objects.requireNonNullElse(command.rate, usual.requestsPerSecond()),
                usual.requestsAtOnce()))
        .faults(
            (what, failure) -> {
              log(what + " failed.");
              Failures.report(failure, context.messages(), true);
            });
  }

  private void announce(Server server) {
    StringBuilder text = new StringBuilder();
    text.append("Serving " + context.warehouseName() + " at " + server.address() + "\n");
    text.append("Token: " + server.tokenFile(Access.OPERATOR) + "\n");
    text.append("Read-only token: " + server.tokenFile(Access.READER) + "\n");
    // The link is as good as a token for a while, so it stays out of files and pipes.
    if (context.invocation().streams().outIsTerminal()) {
      text.append("Sign in: " + server.signInLink(Access.OPERATOR) + "\n");
    }
    context.results().text(text.toString());
    if (!server.isLoopback()) {
      log("Other machines can connect, and tokens travel unencrypted. Put a TLS proxy in front.");
    }
  }

  private void log(String line) {
    context.messages().say(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line);
  }
}
