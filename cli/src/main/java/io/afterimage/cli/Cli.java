package io.afterimage.cli;

import io.afterimage.cli.output.Messages;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line as a function. It keeps no state, so any number may run in one process. */
public final class Cli {
  private final Invocation invocation;
  private final GlobalOptions options = new GlobalOptions();
  private final Messages messages;
  private String commandName = "afterimage";

  private Cli(Invocation invocation) {
    this.invocation = invocation;
    Streams streams = invocation.streams();
    messages = new Messages(streams.err(), streams.errIsTerminal(), invocation.arguments());
  }

  /** Runs one command, and returns its exit status: 0 done, 1 refused or failed, 2 wrong usage. */
  public static int run(Invocation invocation) {
    return new Cli(invocation).status();
  }

  private int status() {
    try {
      execute(Grammar.parse(options, invocation.arguments()));
      return ExitCode.OK;
    } catch (ParameterException wrong) {
      commandName = wrong.getCommandLine().getCommandSpec().qualifiedName();
      return wrongUsage(wrong.getMessage() + suggestion(wrong));
    } catch (UsageException wrong) {
      return wrongUsage(wrong.getMessage());
    } catch (RuntimeException | Error failure) {
      Failures.report(failure, messages, options.debug);
      return ExitCode.SOFTWARE;
    }
  }

  private void execute(ParseResult parsed) {
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine chosen = path.get(path.size() - 1);
    commandName = chosen.getCommandSpec().qualifiedName();
    try (Context context = new Context(invocation, options, messages)) {
      if (options.help) {
        context.results().text(help(chosen));
      } else if (options.version) {
        String release = Cli.class.getPackage().getImplementationVersion();
        context
            .results()
            .text("afterimage " + Objects.requireNonNullElse(release, "(unpackaged)") + "\n");
      } else if (chosen.getCommand() instanceof Subcommand subcommand) {
        subcommand.run(context);
      } else {
        messages.say(help(chosen) + "\n");
        throw new UsageException("Name one of these commands.");
      }
    }
  }

  private static String help(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(24);
    return command.getUsageMessage(Ansi.OFF);
  }

  private int wrongUsage(@Nullable String message) {
    messages.say("error[USAGE]: " + message + "\nSee '" + commandName + " --help'.");
    return ExitCode.USAGE;
  }

  private static String suggestion(ParameterException wrong) {
    List<String> guesses =
        wrong instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
    return guesses.isEmpty()
        ? ""
        : "\nDid you mean "
            + String.join(" or ", guesses.subList(0, Math.min(3, guesses.size())))
            + "?";
  }
}
