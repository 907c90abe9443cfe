package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import io.afterimage.cli.output.Results;
import io.afterimage.store.Request;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "requests",
    description = "List the requests, oldest first.",
    footer = {"", "Example:", "  afterimage requests orders"})
final class RequestsCommand implements Subcommand {
  @Parameters(arity = "0..1", paramLabel = "OBJECT", description = "Only this object's.")
  private @Nullable String object;

  @Override
  public void run(Context context) {
    Warehouse warehouse = context.warehouse();
    List<Request> requests =
        object == null ? warehouse.requests() : warehouse.store(object).requests();
    Results results = context.results();
    int hidden = results.isTable() ? Math.max(0, requests.size() - Results.TABLE_ROWS) : 0;
    results.preview(columns(), requests.subList(hidden, requests.size()), Results.TABLE_ROWS);
    if (hidden > 0) {
      results.text(
          "Only the last "
              + Results.TABLE_ROWS
              + " of "
              + requests.size()
              + " requests are shown; --format csv prints all.\n");
    }
  }

  private static Columns<Request> columns() {
    return Layouts.receipt()
        .and("state", Request::state)
        .and("activation", Request::activation)
        .and("target", Request::target)
        .and("id", Request::loadId)
        .and("committed", request -> request.committed().truncatedTo(ChronoUnit.SECONDS))
        .and("detail", request -> request.detail().isEmpty() ? null : request.detail());
  }
}
