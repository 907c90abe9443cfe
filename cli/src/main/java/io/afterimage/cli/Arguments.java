package io.afterimage.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be told from the arguments without the parser, which is slow to start. */
final class Arguments {
  private Arguments() {}

  /** The first argument that is neither a global option nor its value. */
  static String command(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (List.of("-w", "--warehouse", "--format").contains(argument)) {
        i++;
      } else if (!argument.startsWith("-")) {
        return argument;
      }
    }
    return "";
  }

  /** The value of {@code -w}, in any of its spellings. */
  static @Nullable String warehouse(List<String> arguments) {
    String named = null;
    for (int i = 0; i < arguments.size() && !arguments.get(i).equals("--"); i++) {
      String argument = arguments.get(i);
      if (argument.equals("-w") || argument.equals("--warehouse")) {
        named = ++i < arguments.size() ? arguments.get(i) : null;
      } else if (argument.startsWith("-w=") || argument.startsWith("--warehouse=")) {
        named = argument.substring(argument.indexOf('=') + 1);
      } else if (argument.startsWith("-w")) {
        named = argument.substring("-w".length());
      }
    }
    return named;
  }
}
