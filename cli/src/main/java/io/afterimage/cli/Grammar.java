package io.afterimage.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The subcommands, and how arguments are read. */
final class Grammar {
  /** In the order of the help. */
  private static final List<Map.Entry<String, Class<?>>> COMMANDS =
      List.of(
          Map.entry("demo", DemoCommand.class),
          Map.entry("init", InitCommand.class),
          Map.entry("apply", ApplyCommand.class),
          Map.entry("load", LoadCommand.class),
          Map.entry("activate", ActivateCommand.class),
          Map.entry("transfer", TransferCommand.class),
          Map.entry("refresh", RefreshCommand.class),
          Map.entry("run", RunCommand.class),
          Map.entry("runs", RunsCommand.class),
          Map.entry("rebuild", RebuildCommand.class),
          Map.entry("errors", ErrorsCommand.class),
          Map.entry("show", ShowCommand.class),
          Map.entry("query", QueryCommand.class),
          Map.entry("sql", SqlCommand.class),
          Map.entry("changes", ChangesCommand.class),
          Map.entry("requests", RequestsCommand.class),
          Map.entry("files", FilesCommand.class),
          Map.entry("status", StatusCommand.class),
          Map.entry("check", CheckCommand.class),
          Map.entry("profile", ProfileCommand.class),
          Map.entry("lineage", LineageCommand.class),
          Map.entry("rollback", RollbackCommand.class),
          Map.entry("delete", DeleteCommand.class),
          Map.entry("compress", CompressCommand.class),
          Map.entry("purge", PurgeCommand.class),
          Map.entry("drop", DropCommand.class),
          Map.entry("serve", ServeCommand.class),
          Map.entry("replicate", ReplicateCommand.class),
          Map.entry("migrate", MigrateCommand.class),
          Map.entry("backup", BackupCommand.class),
          Map.entry("restore", RestoreCommand.class),
          Map.entry("model", ModelCommand.class));

  private Grammar() {}

  /**
   * Fills in the options and the chosen subcommand.
   *
   * @throws ParameterException if the arguments do not parse
   */
  static ParseResult parse(GlobalOptions options, List<String> arguments) {
    CommandLine root = new CommandLine(options);
    // Reflecting on a subcommand takes time, so only help and a misspelt name get them all.
    String chosen = Arguments.command(arguments);
    boolean known = COMMANDS.stream().anyMatch(command -> command.getKey().equals(chosen));
    for (Map.Entry<String, Class<?>> command : COMMANDS) {
      if (!known || command.getKey().equals(chosen)) {
        root.addSubcommand(command.getKey(), new CommandLine(command.getValue()));
      }
    }
    return root.setExpandAtFiles(false) // @name is a file to load like any other
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(arguments.toArray(String[]::new));
  }
}
