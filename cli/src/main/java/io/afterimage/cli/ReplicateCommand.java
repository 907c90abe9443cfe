package io.afterimage.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "replicate",
    description = "Take over the definition that a source's store has in another warehouse.",
    footer = {
      "",
      "Examples:",
      "  afterimage replicate central_orders --dry-run",
      "  afterimage replicate central_orders"
    })
final class ReplicateCommand implements Subcommand {
  @Parameters(paramLabel = "SOURCE", description = "A source that reads another warehouse.")
  private String source = "";

  @Mixin private PlanOptions options = new PlanOptions();

  @Override
  public void run(Context context) {
    options.print(context, context.warehouse().replicate(source, options.chosen()));
  }
}
