package io.afterimage.cli;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import io.afterimage.model.ModelVersion;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "model",
    description = "Export, compare and go back to versions of the model.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ModelCommand.Export.class,
      ModelCommand.History.class,
      ModelCommand.Diff.class,
      ModelCommand.Apply.class
    },
    footer = {
      "",
      "Examples:",
      "  afterimage model export > model.yaml",
      "  afterimage model diff 2",
      "  afterimage model apply 2 --dry-run"
    })
final class ModelCommand {
  @Command(name = "export", description = "Print the model as a model file, whatever the format.")
  static final class Export implements Subcommand {
    @Option(names = "--version", paramLabel = "N", description = "As it was in version N.")
    private @Nullable Integer version;

    @Override
    public void run(Context context) {
      Warehouse warehouse = context.warehouse();
      context
          .results()
          .text(ModelFile.write(version == null ? warehouse.model() : warehouse.model(version)));
    }
  }

  @Command(name = "history", description = "List the applied versions.")
  static final class History implements Subcommand {
    @Override
    public void run(Context context) {
      Columns<ModelVersion> columns =
          new Columns<ModelVersion>()
              .and("version", ModelVersion::number)
              .and("applied", version -> version.applied().truncatedTo(ChronoUnit.SECONDS))
              .and("summary", ModelVersion::summary);
      context.results().print(columns, context.warehouse().modelHistory());
    }
  }

  @Command(name = "diff", description = "Print the changes that lead from one version to another.")
  static final class Diff implements Subcommand {
    @Parameters(index = "0", paramLabel = "A", description = "The version to start from.")
    private int from;

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "B",
        description = "The version to reach. Default: the newest.")
    private @Nullable Integer to;

    @Override
    public void run(Context context) {
      Warehouse warehouse = context.warehouse();
      int target =
          to != null
              ? to
              : warehouse.modelHistory().stream().mapToInt(ModelVersion::number).max().orElse(from);
      context.results().print(Layouts.plan(), warehouse.diff(from, target).changes());
    }
  }

  @Command(
      name = "apply",
      description = "Return the objects of an earlier version to that version.")
  static final class Apply implements Subcommand {
    @Parameters(paramLabel = "N", description = "The version.")
    private int version;

    @Mixin private PlanOptions options = new PlanOptions();

    @Override
    public void run(Context context) {
      options.print(context, context.warehouse().applyVersion(version, options.chosen()));
    }
  }
}
