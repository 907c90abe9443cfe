package io.afterimage.cli;

import io.afterimage.store.Receipt;
import io.afterimage.store.StandardStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "activate",
    description = "Fold the waiting loads into a store, and log the changes.",
    footer = {"", "Example:", "  afterimage activate orders"})
final class ActivateCommand implements Subcommand {
  @Parameters(paramLabel = "STORE", description = "A standard store.")
  private String name = "";

  @Option(
      names = "--allow-mass-delete",
      description = "Let a snapshot be empty, or delete more than half of its rows.")
  private boolean allowMassDelete;

  @Override
  public void run(Context context) {
    StandardStore store = context.warehouse().standardStore(name);
    Receipt receipt =
        context.messages().withProgress(progress -> store.activate(allowMassDelete, progress));
    context.results().print(Layouts.receipt(), receipt.requests());
    if (receipt.requests().isEmpty()) {
      context.messages().say("No load waits in " + store.name() + ".");
    }
  }
}
