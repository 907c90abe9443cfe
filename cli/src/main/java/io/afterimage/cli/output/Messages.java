package io.afterimage.cli.output;

import io.afterimage.store.Progress;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Standard error, in UTF-8, with no control character and no password from a URL. */
public final class Messages {
  private static final String MASK = "$1$2***";
  private static final Pattern IN_TEXT =
      Pattern.compile("(?i)([?&;]\\w*(?:password|pwd)=)[^&\\s]+|(://[^/:@\\s]*:)\\S+(?=@)");

  /** In one argument a password may hold spaces too. */
  private static final Pattern IN_ARGUMENT =
      Pattern.compile("(?is)([?&;]\\w*(?:password|pwd)=)[^&]+|(://[^/:@]*:).+(?=@)");

  private final PrintStream err;
  private final boolean terminal;
  private final List<String> arguments;

  /** The arguments are those of the command, which messages may quote. */
  public Messages(OutputStream stream, boolean terminal, List<String> arguments) {
    this.err = new PrintStream(stream, false, StandardCharsets.UTF_8);
    this.terminal = terminal;
    this.arguments = arguments;
  }

  /** Prints a message and ends its line. */
  public void say(String message) {
    String text = message.replace(System.lineSeparator(), "\n").stripTrailing();
    for (String argument : arguments) {
      Matcher secrets = IN_ARGUMENT.matcher(argument);
      while (secrets.find()) {
        text = text.replace(secrets.group(), IN_ARGUMENT.matcher(secrets.group()).replaceAll(MASK));
      }
    }
    err.print(Controls.escape(IN_TEXT.matcher(text).replaceAll(MASK)) + "\n");
    err.flush();
  }

  /** Runs work under progress bars, if this is a terminal. They are gone when it returns. */
  public <T> T withProgress(Function<Progress, T> work) {
    if (!terminal) {
      return work.apply(Progress.NONE);
    }
    try (ProgressBars bars = new ProgressBars(err)) {
      return work.apply(bars);
    }
  }

  /** Shows the time that one step takes, for work that cannot say how far it has got. */
  public <T> T during(String step, Supplier<T> work) {
    return withProgress(
        progress -> {
          progress.update(step, 0, 0);
          return work.get();
        });
  }
}
