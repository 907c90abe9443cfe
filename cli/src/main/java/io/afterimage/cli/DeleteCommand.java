package io.afterimage.cli;

import io.afterimage.store.DirectUpdateStore;
import io.afterimage.store.Receipt;
import io.afterimage.store.Store;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    description = "Delete the rows that meet a condition.",
    footer = {"", "Example:", "  afterimage delete orders --where \"status = 'test'\""})
final class DeleteCommand implements Subcommand {
  @Parameters(paramLabel = "STORE", description = "A standard or direct-update store.")
  private String name = "";

  @Option(
      names = "--where",
      required = true,
      paramLabel = "COND",
      description = "A SQL condition over the store's fields. Required.")
  private String condition = "";

  @Override
  public void run(Context context) {
    Store store = context.warehouse().store(name);
    Function<String, Receipt> delete =
        store instanceof DirectUpdateStore direct
            ? direct::delete
            : context.warehouse().standardStore(name)::delete;
    Receipt receipt = context.messages().during("deleting", () -> delete.apply(condition));
    context.results().print(Layouts.receipt(), receipt.requests());
  }
}
