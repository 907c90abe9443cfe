package io.afterimage.cli;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.model.Limits;
import io.afterimage.model.Model;
import io.afterimage.model.Plan;
import io.afterimage.store.FileInput.NamedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "apply",
    description = "Make the changes that lead to a model file.",
    footer = {
      "",
      "Objects that the file does not name are left alone. If there is no warehouse, one is made on DuckDB.",
      "",
      "Examples:",
      "  afterimage apply model.yaml --dry-run",
      "  afterimage apply model.yaml"
    })
final class ApplyCommand implements Subcommand {
  @Parameters(paramLabel = "MODEL.yaml", description = "The model file, or - for standard input.")
  private String file = "";

  @Mixin private PlanOptions options = new PlanOptions();

  @Override
  public void run(Context context) {
    Model model;
    try (InputFiles inputs = new InputFiles(context.invocation())) {
      NamedFile input = inputs.one(file, Limits.MODEL_FILE_BYTES);
      // A pipe has no folder, so its paths start at the working directory.
      Path named = context.invocation().directory().resolve(file);
      Path folder =
          Files.isRegularFile(named) ? named.resolveSibling("") : context.invocation().directory();
      model = ModelFile.read(input.path(), input.name(), folder);
    }
    Function<Warehouse, Plan> apply = warehouse -> warehouse.apply(model, options.chosen());
    boolean makesNoWarehouse = options.dryRun && !context.hasWarehouse();
    options.print(
        context, makesNoWarehouse ? onThrowaway(context, apply) : context.inAnyWarehouse(apply));
  }

  private static Plan onThrowaway(Context context, Function<Warehouse, Plan> apply) {
    try (Scratch scratch = new Scratch(context.invocation());
        Warehouse empty = Warehouse.open(scratch.folder(), context.warehouseOptions())) {
      return apply.apply(empty);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
