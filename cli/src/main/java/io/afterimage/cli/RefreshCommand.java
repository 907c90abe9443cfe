package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "refresh",
    description = "Run the transfers and activations that lead to an object, in order.",
    footer = {"", "Examples:", "  afterimage refresh", "  afterimage refresh sales"})
final class RefreshCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "OBJECT",
      description = "Only this object, and all that it reads.")
  private @Nullable String object;

  @Option(
      names = "--allow-mass-delete",
      description = "Let a snapshot be empty, or delete more than half of its rows.")
  private boolean allowMassDelete;

  @Override
  public void run(Context context) {
    Warehouse warehouse = context.warehouse();
    if (printing(context, "refreshing", heard -> warehouse.refresh(object, allowMassDelete, heard))
        .isEmpty()) {
      context.messages().say("There is nothing to transfer or activate.");
    }
  }

  /** Runs work that commits in several parts, and prints its requests even if it then fails. */
  static List<Request> printing(Context context, String doing, Consumer<Consumer<Request>> work) {
    List<Request> made = new ArrayList<>();
    try {
      context
          .messages()
          .during(
              doing,
              () -> {
                work.accept(made::add);
                return made;
              });
    } catch (RuntimeException failure) {
      if (!made.isEmpty()) {
        context.results().print(Layouts.receipt(), made);
      }
      throw failure;
    }
    context.results().print(Layouts.receipt(), made);
    HeldNotice.say(context, made);
    return made;
  }
}
