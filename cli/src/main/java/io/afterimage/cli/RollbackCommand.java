package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.store.Cube;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Receipt;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rollback",
    description = "Take one request out of the history, and keep the later ones.",
    footer = {
      "",
      "'afterimage requests' lists the numbers. The rollback is a request too, and logs ordinary images.",
      "",
      "Examples:",
      "  afterimage rollback orders 12",
      "  afterimage rollback orders 12 --and-later"
    })
final class RollbackCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "OBJECT",
      description = "The store or cube that the request changed.")
  private String object = "";

  @Parameters(index = "1", paramLabel = "N", description = "The request.")
  private long request;

  @Option(
      names = "--and-later",
      description = "Take out all later requests too, waiting loads included.")
  private boolean andLater;

  @Override
  public void run(Context context) {
    Supplier<Receipt> rollback = rollbackOf(context.warehouse());
    Receipt receipt = context.messages().during("rolling back", rollback);
    context.results().print(Layouts.receipt(), receipt.requests());
  }

  private Supplier<Receipt> rollbackOf(Warehouse warehouse) {
    if (warehouse.store(object) instanceof Cube cube) {
      return () -> andLater ? cube.rollbackAndLater(request) : cube.rollback(request);
    }
    DeltaStore store = warehouse.store(object, DeltaStore.class);
    return () -> andLater ? store.rollbackAndLater(request) : store.rollback(request);
  }
}
