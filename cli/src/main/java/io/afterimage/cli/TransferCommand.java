package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.store.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "transfer",
    description = "Run one transfer. A standard store that it fills still needs 'activate'.",
    footer = {
      "",
      "Examples:",
      "  afterimage transfer orders_to_sales",
      "  afterimage transfer read_orders --replace orders-03.csv"
    })
final class TransferCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "The transfer.")
  private String name = "";

  @Option(
      names = {"--replace", "--again"},
      paramLabel = "FILE",
      description =
          "Read only this file of a folder source, even if it was refused or rolled back. If its load stands, this one replaces it.")
  private @Nullable String file;

  @Override
  public void run(Context context) {
    Warehouse warehouse = context.warehouse();
    List<Request> made =
        RefreshCommand.printing(
            context,
            "transferring",
            heard -> {
              if (file == null) {
                warehouse.transfer(name, heard);
              } else {
                warehouse.reread(name, file).requests().forEach(heard);
              }
            });
    if (made.isEmpty()) {
      context.messages().say("There is nothing to transfer.");
    } else if (made.get(made.size() - 1).state() == Request.State.WAITING) {
      context
          .messages()
          .say(
              "The load waits in the queue until 'afterimage activate "
                  + made.get(made.size() - 1).object()
                  + "'.");
    }
  }
}
