package io.afterimage.cli;

import io.afterimage.cli.output.Format;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command itself, with the options that are valid before and after every subcommand. */
@Command(
    name = "afterimage",
    synopsisSubcommandLabel = "COMMAND",
    description = "Keyed stores with an exact change log.",
    footer = {
      "",
      "Start with:",
      "  afterimage demo",
      "  afterimage load orders orders.csv --key id --activate",
      "  afterimage COMMAND --help",
      "",
      "Exit status: 0 done, 1 refused or failed, 2 wrong usage."
    })
final class GlobalOptions {
  private static final int LAST = 100;

  @Option(
      names = {"-w", "--warehouse"},
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      order = LAST,
      description = "The warehouse's folder. Default: $AFTERIMAGE_WAREHOUSE, else ./warehouse.")
  @Nullable String warehouse;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      order = LAST + 1,
      description = "table (the default), csv or json.")
  Format format = Format.TABLE;

  @Option(
      names = "--spreadsheet",
      scope = ScopeType.INHERIT,
      order = LAST + 2,
      description = "In CSV, put ' before text that a spreadsheet would run as a formula.")
  boolean spreadsheet;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      order = LAST + 3,
      description = "Print a stack trace with an error.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = LAST + 4,
      description = "Print this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      order = LAST + 5,
      description = "Print the release.")
  boolean version;
}
