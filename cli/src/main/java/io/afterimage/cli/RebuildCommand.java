package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.store.Receipt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "rebuild",
    description = "Fill a derived store or cube afresh from its sources.",
    footer = {
      "",
      "Readers see the old rows until the new ones are whole.",
      "",
      "Example:",
      "  afterimage rebuild sales"
    })
final class RebuildCommand implements Subcommand {
  @Parameters(paramLabel = "OBJECT", description = "A store or a cube that follows a change log.")
  private String object = "";

  @Override
  public void run(Context context) {
    Warehouse warehouse = context.warehouse();
    Receipt receipt = context.messages().during("rebuilding", () -> warehouse.rebuild(object));
    context.results().print(Layouts.receipt(), receipt.requests());
  }
}
