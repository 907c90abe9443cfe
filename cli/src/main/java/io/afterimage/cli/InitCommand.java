package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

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
  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      description = "duckdb (the default), derby, or a PostgreSQL JDBC URL.")
  private String engine = NewWarehouse.DEFAULT_ENGINE;

  @Override
  public void run(Context context) {
    String made;
    try (Warehouse warehouse =
        Warehouse.create(context.warehouseFolder(), engine, context.warehouseOptions())) {
      made = warehouse.engine();
    }
    Columns<String> columns =
        new Columns<String>().and("warehouse", name -> name).and("engine", name -> made);
    context.results().print(columns, List.of(context.warehouseName()));
  }
}
