package io.afterimage.cli;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.Chains;
import io.afterimage.chain.StepRun;
import io.afterimage.cli.output.Messages;
import io.afterimage.store.Request;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Run a process chain to its end.",
    footer = {"", "Examples:", "  afterimage run nightly", "  afterimage run nightly --resume"})
final class RunCommand implements Subcommand {
  @Parameters(paramLabel = "CHAIN", description = "The chain.")
  private String chain = "";

  @Option(
      names = "--resume",
      description = "Go on with the last run, and repeat no step that succeeded in it.")
  private boolean resume;

  /** A request, and the step that made it, perhaps in a nested chain. */
  private record Made(Request request, String step) {}

  @Override
  public void run(Context context) {
    Chains chains = context.warehouse().chains();
    Messages messages = context.messages();
    Map<Long, Made> made = new ConcurrentHashMap<>();
    ChainRun run =
        chains
            .start(
                chain,
                resume,
                step -> {
                  step.requests().forEach(one -> made.put(one.id(), new Made(one, step.step())));
                  say(messages, step);
                })
            .await();
    print(
        context,
        made.values().stream()
            .sorted(Comparator.comparingLong(one -> one.request().id()))
            .toList());
    if (run.webhook() != null) {
      messages.say("Webhook " + run.webhook() + ".");
    }
    String name = "Run " + run.id() + " of " + run.chain();
    if (run.isUnfinished()) {
      throw new CommandException(
          CommandException.Code.CHAIN_FAILED,
          "%s did not finish. %s\nWhat its other steps committed stands. Repair the cause, then: afterimage run %s --resume"
              .formatted(name, run.error(), run.chain()));
    }
    messages.say(name + " succeeded.");
  }

  private static void print(Context context, List<Made> made) {
    context.results().print(Layouts.receipt().of(Made::request).and("step", Made::step), made);
  }

  private static void say(Messages messages, StepRun step) {
    boolean begins = step.state() == StepRun.State.RUNNING && step.message() == null;
    if (!begins) {
      String state =
          step.state() == StepRun.State.RUNNING ? "will be tried again" : step.state().toString();
      messages.say(
          step.step()
              + ": "
              + state
              + (step.message() == null
                  ? ""
                  : ". " + step.message().lines().findFirst().orElse("")));
    }
  }
}
