package io.afterimage.cli;

import picocli.CommandLine.Option;

/** The engine of a warehouse that a command makes. */
final class EngineOption {
  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      description = "duckdb (the default), derby, or a PostgreSQL JDBC URL.")
  String name = NewWarehouse.DEFAULT_ENGINE;
}
