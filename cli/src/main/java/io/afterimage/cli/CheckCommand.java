package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import io.afterimage.store.CheckResult;
import io.afterimage.store.Progress;
import io.afterimage.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Verify the stored data, and exit with 1 if it is damaged.",
    footer = {"", "Example:", "  afterimage check orders"})
final class CheckCommand implements Subcommand {
  private static final String BROKEN = "broken";

  @Parameters(arity = "0..1", paramLabel = "OBJECT", description = "Only this object.")
  private @Nullable String object;

  private record Finding(String object, String result, @Nullable String problem) {}

  @Override
  public void run(Context context) {
    List<Store> stores = context.stores(object);
    List<Finding> findings =
        context.messages().withProgress(progress -> check(context.warehouse(), stores, progress));
    Columns<Finding> columns =
        new Columns<Finding>()
            .and("object", Finding::object)
            .and("result", Finding::result)
            .and("problem", Finding::problem);
    context.results().print(columns, findings);
    List<String> broken =
        findings.stream()
            .filter(finding -> finding.result().equals(BROKEN))
            .map(Finding::object)
            .distinct()
            .toList();
    if (!broken.isEmpty()) {
      throw new CommandException(
          CommandException.Code.CHECK_FAILED,
          "The check failed for " + String.join(", ", broken) + ". Nothing was changed.");
    }
  }

  private static List<Finding> check(Warehouse warehouse, List<Store> stores, Progress progress) {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < stores.size(); i++) {
      progress.update("checking", i, stores.size());
      String name = stores.get(i).name();
      CheckResult found = warehouse.check(name);
      if (found.problems().isEmpty() && found.omissions().isEmpty()) {
        findings.add(new Finding(name, "ok", null));
      }
      found.problems().forEach(problem -> findings.add(new Finding(name, BROKEN, problem)));
      found
          .omissions()
          .forEach(omission -> findings.add(new Finding(name, "incomplete", omission)));
    }
    return findings;
  }
}
