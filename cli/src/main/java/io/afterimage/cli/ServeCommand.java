package io.afterimage.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Only reads the options: the help reflects on every command, and must not load the server. */
@Command(
    name = "serve",
    description = "Run the scheduler, the HTTP API and the console, until a signal.",
    footer = {
      "",
      "The tokens are in the warehouse's folder, as server/token and server/read-token.",
      "Other commands on an embedded warehouse run inside this process meanwhile.",
      "",
      "Examples:",
      "  afterimage serve",
      "  afterimage serve --port 9000 --host-name warehouse.example.com"
    })
final class ServeCommand implements Subcommand {
  private static final int LAST_PORT = 65_535;

  @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes any free one.")
  int port = 8080;

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "The interface. Default: 127.0.0.1, which only this machine reaches.")
  String address = "127.0.0.1";

  @Option(
      names = "--host-name",
      paramLabel = "NAME",
      split = ",",
      description = "A name that the server answers to, besides localhost and IP addresses.")
  List<String> hostNames = new ArrayList<>();

  @Option(
      names = "--max-upload",
      paramLabel = "MIB",
      description = "The largest file that the API takes. Default: 1024.")
  @Nullable Integer uploadMebibytes;

  @Option(
      names = "--max-rate",
      paramLabel = "N",
      description = "Requests a second for each token. Default: 5000.")
  @Nullable Integer rate;

  @Option(names = "--no-scheduler", description = "Start no chain by schedule or by a file.")
  boolean withoutScheduler;

  @Override
  public void run(Context context) {
    UsageException.throwIf(port < 0 || port > LAST_PORT, "--port is from 0 to " + LAST_PORT + ".");
    UsageException.throwIf(address.isBlank(), "--listen needs an address, such as 0.0.0.0.");
    UsageException.throwIf(
        (uploadMebibytes != null && uploadMebibytes < 1) || (rate != null && rate < 1),
        "--max-upload and --max-rate are at least 1.");
    new Serving(this, context).run();
  }
}
