package io.afterimage.cli;

import io.afterimage.model.ApplyOption;
import io.afterimage.model.Plan;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of the commands that change the model. */
final class PlanOptions {
  @Option(names = "--dry-run", description = "Only print the plan.")
  boolean dryRun;

  @Option(names = "--allow-drop", description = "Allow changes that lose data.")
  private boolean allowDrop;

  ApplyOption[] chosen() {
    List<ApplyOption> options = new ArrayList<>();
    if (dryRun) {
      options.add(ApplyOption.DRY_RUN);
    }
    if (allowDrop) {
      options.add(ApplyOption.ALLOW_DROP);
    }
    return options.toArray(ApplyOption[]::new);
  }

  void print(Context context, Plan plan) {
    context.results().print(Layouts.plan(), plan.changes());
    if (plan.changes().isEmpty()) {
      context.messages().say("There is nothing to change.");
    } else if (dryRun) {
      String warning =
          plan.losesData() && !allowDrop ? " This plan loses data, and needs --allow-drop." : "";
      context.messages().say("Dry run: nothing was changed." + warning);
    }
  }
}
