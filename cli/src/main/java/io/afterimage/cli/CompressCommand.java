package io.afterimage.cli;

import io.afterimage.store.Cube;
import io.afterimage.store.Receipt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "compress",
    description = "Fold a cube's requests together, which changes no result.",
    footer = {
      "",
      "Those requests can then no longer be rolled back or replaced.",
      "",
      "Example:",
      "  afterimage compress sales"
    })
final class CompressCommand implements Subcommand {
  @Parameters(paramLabel = "CUBE", description = "A cube.")
  private String name = "";

  @Override
  public void run(Context context) {
    Cube cube = context.warehouse().cube(name);
    Receipt receipt = context.messages().during("compressing", cube::compress);
    context.results().print(Layouts.receipt(), receipt.requests());
    if (receipt.requests().isEmpty()) {
      context.messages().say("There is nothing to compress in " + cube.name() + ".");
    }
  }
}
