package io.afterimage.cli;

import io.afterimage.cli.output.OutputException;
import io.afterimage.cli.output.Results;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.Subscription;
import io.afterimage.store.Subscription.Delivery;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "changes",
    description = "Print a store's change log, or deliver it to a subscriber.",
    footer = {
      "",
      "Record modes: N new, X before, empty after, R removed. Figures are negated in X and R.",
      "",
      "Examples:",
      "  afterimage changes orders --from 12 --to 20 --net",
      "  afterimage changes orders --where 'id = 4711'",
      "  afterimage changes orders --subscriber billing --format csv > delta.csv"
    })
final class ChangesCommand implements Subcommand {
  @Parameters(paramLabel = "STORE", description = "A standard or write-optimized store.")
  private String name = "";

  @Option(names = "--from", paramLabel = "N", description = "From request N on.")
  private @Nullable Long from;

  @Option(names = "--to", paramLabel = "N", description = "Up to and including request N.")
  private @Nullable Long to;

  @Option(names = "--net", description = "Only each key's net change.")
  private boolean net;

  @Mixin private ReadOptions options = new ReadOptions();

  @Option(
      names = "--subscriber",
      paramLabel = "NAME",
      description =
          "All that this subscriber has not had, acknowledged once it is written. Of the options above, it takes only --output.")
  private @Nullable String subscriber;

  @Override
  public void run(Context context) {
    UsageException.throwIf(
        subscriber != null && (from != null || to != null || net || options.isGiven()),
        "A subscriber gets every image, so --subscriber takes no --from, --to, --net, --where or --limit.");
    OptionalLong limit = options.fetchLimit(context.results());
    DeltaStore store = context.warehouse().store(name, DeltaStore.class);
    if (subscriber != null) {
      Subscription subscription = store.subscription(subscriber);
      if (options.output.isGiven()) {
        options.output.write(context, file -> file.deliver(subscription));
      } else {
        deliver(subscription, context.results());
      }
      return;
    }
    ImageQuery images = store.changes();
    images = from == null ? images : images.from(from);
    images = to == null ? images : images.to(to);
    images = net ? images.net() : images;
    images = options.where == null ? images : images.where(options.where);
    images = limit.isEmpty() ? images : images.limit(limit.getAsLong());
    options.printImages(context, images);
  }

  private void deliver(Subscription subscription, Results results) {
    try (Delivery delivery = subscription.open()) {
      results.print(Layouts.images(delivery.fields()), delivery);
      delivery.acknowledge();
    } catch (OutputException failure) {
      throw new CommandException(
          CommandException.Code.OUTPUT_FAILED,
          "The images could not be written: "
              + failure.getMessage()
              + ".\nNothing was acknowledged, so "
              + subscriber
              + " gets them again next time.");
    }
  }
}
