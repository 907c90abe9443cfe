package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.store.Receipt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rebuild",
    description = "Fill a store or a cube afresh from its sources.",
    footer = {
      "",
      "Readers see the old rows until the new ones are whole.",
      "",
      "Example:",
      "  afterimage rebuild sales"
    })
final class RebuildCommand implements Subcommand {
  @Parameters(paramLabel = "OBJECT", description = "A store or a cube that transfers fill.")
  private String object = "";

  @Option(names = "--allow-drop", description = "Start from what is left, if records are gone.")
  private boolean allowDrop;

  @Override
  public void run(Context context) {
    Warehouse warehouse = context.warehouse();
    Receipt receipt =
        context.messages().during("rebuilding", () -> warehouse.rebuild(object, allowDrop));
    context.results().print(Layouts.receipt(), receipt.requests());
  }
}
