package io.afterimage.cli;

import io.afterimage.Warehouse;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = "Make a new warehouse from a backup, on any engine.",
    footer = {
      "",
      "The warehouse is the one that -w names, which must not exist yet.",
      "",
      "Examples:",
      "  afterimage restore backups/monday",
      "  afterimage -w recovered restore backups/monday --engine derby"
    })
final class RestoreCommand implements Subcommand {
  @Parameters(paramLabel = "BACKUP", description = "A folder that backup has filled.")
  private String backup = "";

  @Mixin private EngineOption engine = new EngineOption();
  @Mixin private Moves moves = new Moves();

  @Override
  public void run(Context context) {
    Path folder = context.invocation().directory().resolve(backup);
    moves.run(
        context,
        List.of(),
        options -> Warehouse.restore(folder, context.warehouseFolder(), engine.name, options));
  }
}
