package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.handover.Listener;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the usual commands once, so that the launcher can archive the classes that they load. */
final class Training {
  private static final String FILE =
      "id,name,amount,due\n1,a,1.50,2026-01-31\n2,b,2.00,2026-02-01\n";
  private static final List<String> ON_EACH_ENGINE =
      List.of(
          "load t - --key id --activate",
          "load t - --snapshot",
          "activate t",
          "show t --where amount>1 --format csv",
          "changes t --net --format json",
          "delete t --where id=1",
          "status",
          "requests",
          "check");

  private Training() {}

  /** Works in the current directory, which should be empty. */
  public static void main(String[] arguments) {
    run("--help");
    run("demo");
    for (String engine : List.of("duckdb", "derby")) {
      run("-w " + engine + " init --engine " + engine);
      ON_EACH_ENGINE.forEach(command -> run("-w " + engine + " " + command));
    }
    Path served = Path.of("duckdb");
    try (Warehouse warehouse = Warehouse.open(served);
        Listener listener = Listener.in(served)) {
      listener.lend(warehouse);
      run("-w duckdb load t -");
    }
    System.exit(0);
  }

  /** A command that fails costs only start-up time, so its status does not matter. */
  private static void run(String command) {
    InputStream in = new ByteArrayInputStream(FILE.getBytes(StandardCharsets.UTF_8));
    Streams streams = new Streams(in, System.out, System.err, true, true);
    Dispatcher.run(
        new Invocation(
            List.of(command.split(" ")),
            Path.of(""),
            Map.of(),
            streams,
            WarehouseSupplier.OPEN_AND_CLOSE));
  }
}
