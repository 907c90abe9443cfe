package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Purge;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "purge",
    description = "Drop old history, but never what a subscriber still needs.",
    footer = {
      "",
      "Examples:",
      "  afterimage purge orders --before 120",
      "  afterimage purge orders --older-than 30d"
    })
final class PurgeCommand implements Subcommand {
  @Parameters(paramLabel = "STORE", description = "A standard or write-optimized store.")
  private String name = "";

  @Option(names = "--before", paramLabel = "N", description = "The history before request N.")
  private @Nullable Long before;

  @Option(
      names = "--older-than",
      paramLabel = "AGE",
      converter = Converters.Age.class,
      description = "The history older than a number of s, m, h, d or w.")
  private @Nullable Duration age;

  @Override
  public void run(Context context) {
    UsageException.throwIf(
        (before == null) == (age == null), "Give either --before or --older-than.");
    DeltaStore store = context.warehouse().store(name, DeltaStore.class);
    Purge purge =
        context
            .messages()
            .during(
                "purging",
                () ->
                    before != null
                        ? store.purgeBefore(before)
                        : store.purgeOlderThan(Objects.requireNonNull(age)));
    String heldBy = purge.heldBy().isEmpty() ? null : String.join(", ", purge.heldBy());
    Columns<Purge> columns =
        new Columns<Purge>()
            .and("object", Purge::object)
            .and("purged_requests", Purge::requests)
            .and("oldest_left", Purge::oldestLeft)
            .and("held_by", any -> heldBy);
    context.results().print(columns, List.of(purge));
    if (heldBy != null) {
      context
          .messages()
          .say(
              "The purge stopped at what a subscriber still needs: "
                  + heldBy
                  + ". Deliver to it, or drop it with 'afterimage drop "
                  + purge.object()
                  + "."
                  + purge.heldBy().get(0)
                  + "'.");
    }
  }
}
