package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "init",
    description = "Make a warehouse.",
    footer = {
      "",
      "A PostgreSQL password comes from PGPASSWORD or .pgpass, and is never stored.",
      "",
      "Examples:",
      "  afterimage init",
      "  afterimage -w sales init --engine derby",
      "  afterimage init --engine 'jdbc:postgresql://db/dw?user=etl&currentSchema=bw'"
    })
final class InitCommand implements Subcommand {
  @Mixin private EngineOption engine = new EngineOption();

  @Override
  public void run(Context context) {
    String made;
    try (Warehouse warehouse =
        Warehouse.create(context.warehouseFolder(), engine.name, context.warehouseOptions())) {
      made = warehouse.engine();
    }
    Columns<String> columns =
        new Columns<String>().and("warehouse", name -> name).and("engine", name -> made);
    context.results().print(columns, List.of(context.warehouseName()));
  }
}
