package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.store.Counts;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.ReversibleStore;
import io.afterimage.store.RollbackPreview;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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
      "  afterimage rollback orders 12 --dry-run",
      "  afterimage rollback orders 12",
      "  afterimage rollback orders 12 --and-later"
    })
final class RollbackCommand implements Subcommand {
  private static final int SAMPLE_KEYS = 10;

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

  @Option(names = "--dry-run", description = "Only say what it would change.")
  private boolean dryRun;

  @Override
  public void run(Context context) {
    ReversibleStore store = context.warehouse().store(object, ReversibleStore.class);
    if (dryRun) {
      preview(context, store);
      return;
    }
    Receipt receipt =
        context
            .messages()
            .during(
                "rolling back",
                () -> andLater ? store.rollbackAndLater(request) : store.rollback(request));
    context.results().print(Layouts.receipt(), receipt.requests());
  }

  private void preview(Context context, ReversibleStore store) {
    RollbackPreview preview =
        context
            .messages()
            .during(
                "trying the rollback", () -> store.previewRollback(request, andLater, SAMPLE_KEYS));
    Optional<Counts> counts = Optional.ofNullable(preview.counts());
    Columns<RollbackPreview> columns =
        new Columns<RollbackPreview>()
            .and("object", one -> store.name())
            .and("taken_out", one -> ids(one.takenOut()))
            .and("restored", one -> ids(one.restored()))
            .and("new", one -> counts.map(Counts::added).orElse(null))
            .and("changed", one -> counts.map(Counts::changed).orElse(null))
            .and("deleted", one -> counts.map(Counts::deleted).orElse(null));
    context.results().print(columns, List.of(preview));
    if (context.results().isTable() && !preview.sample().isEmpty()) {
      context.results().text("\nIts images, for at most " + SAMPLE_KEYS + " keys:\n");
      context.results().print(Layouts.images(store.definition().fields()), preview.sample());
    }
    context.messages().say("Dry run: nothing was changed.");
  }

  private static @Nullable String ids(List<Request> requests) {
    return requests.isEmpty()
        ? null
        : requests.stream().map(one -> Long.toString(one.id())).collect(Collectors.joining(" "));
  }
}
