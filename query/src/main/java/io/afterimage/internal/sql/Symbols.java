package io.afterimage.internal.sql;

import io.afterimage.model.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stand-ins for the names in a statement. The engine sees only these, so that no name, whatever its
 * place, can mean a file, a function or a table of the engine's.
 */
final class Symbols {
  private static final String PREFIX = "_n";
  private static final Pattern SYMBOL = Pattern.compile(PREFIX + "\\d+");

  private final Map<String, String> symbols = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();

  /** The stand-in for a name, whose letter case does not count. */
  String of(String name) {
    String symbol = symbols.computeIfAbsent(Names.fold(name), unseen -> PREFIX + names.size());
    names.putIfAbsent(symbol, name);
    return symbol;
  }

  /** The name behind a stand-in, as it was first spelt. */
  Optional<String> name(String symbol) {
    return Optional.ofNullable(names.get(symbol));
  }

  /** A message with names in the place of their stand-ins. */
  String restore(String message) {
    return SYMBOL
        .matcher(message)
        .replaceAll(found -> Matcher.quoteReplacement(name(found.group()).orElse(found.group())));
  }
}
