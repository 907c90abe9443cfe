package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.store.Request;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "transfer",
    description = "Run one transfer. A standard store that it fills still needs 'activate'.",
    footer = {"", "Example:", "  afterimage transfer orders_to_sales"})
final class TransferCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "The transfer.")
  private String name = "";

  @Override
  public void run(Context context) {
    Warehouse warehouse = context.warehouse();
    List<Request> made =
        context.messages().during("transferring", () -> warehouse.transfer(name)).requests();
    context.results().print(Layouts.receipt(), made);
    if (made.isEmpty()) {
      context.messages().say("There is nothing to transfer.");
    } else if (made.get(made.size() - 1).state() == Request.State.WAITING) {
      context
          .messages()
          .say(
              "The load waits in the queue until 'afterimage activate "
                  + made.get(0).object()
                  + "'.");
    }
  }
}
