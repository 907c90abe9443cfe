package io.afterimage.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
  @Parameters(paramLabel = "OBJECT", description = "Only these, with all that they depend on.")
  private List<String> objects = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder.")
  private String to = "";

  @Mixin private Moves moves = new Moves();

  @Override
  public void run(Context context) {
    Path folder = context.invocation().directory().resolve(to);
    moves.run(context, objects, options -> context.warehouse().backup(folder, options));
  }
}
