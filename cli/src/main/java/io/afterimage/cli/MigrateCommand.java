package io.afterimage.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "migrate",
    description = "Copy the warehouse, with its history, to a new one on any engine.",
    footer = {
      "",
      "The same command resumes a run that was interrupted.",
      "",
      "Examples:",
      "  afterimage migrate --to moved --engine derby",
      "  afterimage migrate sales --to mart --jobs 4 \\",
      "      --engine 'jdbc:postgresql://db/dw?user=etl&currentSchema=mart'"
    })
final class MigrateCommand implements Subcommand {
  @Mixin private ChosenObjects objects = new ChosenObjects();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      description = "The new warehouse's folder.")
  private String to = "";

  @Mixin private EngineOption engine = new EngineOption();
  @Mixin private Moves moves = new Moves();

  @Override
  public void run(Context context) {
    Path folder = Moves.target(context, to);
    moves.run(
        context,
        objects.names,
        options -> context.warehouse().migrate(folder, engine.name, options));
  }
}
