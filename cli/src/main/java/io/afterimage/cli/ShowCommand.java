package io.afterimage.cli;

import io.afterimage.store.RowQuery;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Print a store's rows.",
    footer = {
      "",
      "Examples:",
      "  afterimage show orders --where \"status = 'open' and amount > 100\"",
      "  afterimage show orders --as-of 12 --format csv > then.csv"
    })
final class ShowCommand implements Subcommand {
  @Parameters(paramLabel = "STORE", description = "The store to read.")
  private String store = "";

  @Option(
      names = "--as-of",
      paramLabel = "N",
      description = "The rows as they were after request N.")
  private @Nullable Long asOf;

  @Mixin private ReadOptions options = new ReadOptions();

  @Override
  public void run(Context context) {
    OptionalLong limit = options.fetchLimit(context.results());
    RowQuery rows = context.warehouse().store(store).rows();
    rows = asOf == null ? rows : rows.asOf(asOf);
    rows = options.where == null ? rows : rows.where(options.where);
    rows = limit.isEmpty() ? rows : rows.limit(limit.getAsLong());
    options.printRows(context, rows);
  }
}
