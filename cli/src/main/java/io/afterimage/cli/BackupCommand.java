package io.afterimage.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "backup",
    description = "Save the warehouse, with its history, as Parquet files and a manifest.",
    footer = {
      "",
      "Examples:",
      "  afterimage backup --to backups/monday",
      "  afterimage backup sales --to sales-only"
    })
final class BackupCommand implements Subcommand {
  @Mixin private ChosenObjects objects = new ChosenObjects();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder.")
  private String to = "";

  @Mixin private Moves moves = new Moves();

  @Override
  public void run(Context context) {
    Path folder = Moves.target(context, to);
    moves.run(context, objects.names, options -> context.warehouse().backup(folder, options));
  }
}
