package io.afterimage.internal.mapping;

import io.afterimage.error.ModelException;
import io.afterimage.internal.source.TextValues;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a regular expression in the part of the syntax on which RE2 and PostgreSQL agree, and
 * refuses the rest. Their named classes differ beyond ASCII, so each is spelt out.
 */
final class PortablePattern {
  private static final int MOST_CHARACTERS = 1_000;
  private static final int MOST_DEPTH = 20;

  /** PostgreSQL's largest count; RE2 takes nested counts up to a product of 1,000. */
  private static final int MOST_REPEATS = 255;

  private static final Pattern COUNT = Pattern.compile("\\{([0-9]{1,9})(,([0-9]{1,9})?)?}");
  private static final Map<Character, String> CLASSES =
      Map.of('d', "0-9", 'w', "0-9A-Za-z_", 's', " \\t\\n\\r\\f");
  private static final Map<Character, Character> CONTROLS = Map.of('t', '\t', 'n', '\n', 'r', '\r');

  private final String regex;
  private final StringBuilder out = new StringBuilder();
  private int next;

  private PortablePattern(String regex) {
    this.regex = regex;
  }

  static String of(String regex) {
    PortablePattern pattern = new PortablePattern(regex);
    pattern.refuseIf(regex.isEmpty(), "it is empty. To demand a value, use required");
    pattern.refuseIf(
        regex.length() > MOST_CHARACTERS,
        "it has more than " + MOST_CHARACTERS + " characters. Shorten it");
    pattern.alternatives(0);
    pattern.refuseIf(
        pattern.next < regex.length(), "a ) closes nothing. For the character, write \\)");
    return pattern.out.toString();
  }

  /** Copies up to the end of a group, and returns the most times that counts repeat a part. */
  private int alternatives(int depth) {
    refuseIf(depth > MOST_DEPTH, "its groups are nested too deeply. Simplify it");
    int repeats = 1;
    while (next < regex.length() && !isAt(")")) {
      if (isAt("|") || isAt("^") || isAt("$")) {
        out.append(regex.charAt(next++));
      } else {
        repeats = Math.max(repeats, atom(depth) * quantifier());
        refuseIf(
            repeats > MOST_REPEATS,
            "it repeats a part more than " + MOST_REPEATS + " times. Use + or *");
      }
    }
    return repeats;
  }

  private int atom(int depth) {
    if (skip("(?:") || skip("(")) {
      refuseIf(
          isAt("?"), "flags, named groups and look-around are not supported. Use plain groups");
      out.append("(?:");
      int repeats = alternatives(depth + 1);
      refuseIf(!skip(")"), "a ( is never closed. For the character, write \\(");
      out.append(')');
      return repeats;
    }
    char first = regex.charAt(next);
    refuseIf(
        "*+?{".indexOf(first) >= 0,
        first + " has nothing to repeat. For the character, write \\" + first);
    if (skip("[")) {
      characterClass();
    } else if (skip(".")) {
      out.append('.');
    } else if (!namedClass(false)) {
      append(character());
    }
    return 1;
  }

  private int quantifier() {
    int repeats = 1;
    if (isAt("{")) {
      Matcher count = COUNT.matcher(regex).region(next, regex.length());
      refuseIf(
          !count.lookingAt(),
          "a count is written {2}, {2,} or {2,5}. For the character, write \\{");
      int least = Integer.parseInt(count.group(1));
      int most = count.group(3) == null ? least : Integer.parseInt(count.group(3));
      refuseIf(most < least, count.group() + " counts downwards. Swap its numbers");
      out.append('{').append(least).append(count.group(2) == null ? "" : ",");
      out.append(count.group(3) == null ? "" : most).append('}');
      next = count.end();
      repeats = Math.min(Math.max(most, 1), MOST_REPEATS + 1);
    } else if (isAt("*") || isAt("+") || isAt("?")) {
      out.append(regex.charAt(next++));
    } else {
      return 1;
    }
    // Laziness changes nothing where the whole text must match.
    skip("?");
    return repeats;
  }

  private void characterClass() {
    out.append(skip("^") ? "[^" : "[");
    refuseIf(isAt("]"), "a class is empty. For the character, write \\]");
    while (!skip("]")) {
      refuseIf(next == regex.length(), "a [ is never closed. For the character, write \\[");
      refuseIf(
          isAt("[") || isAt("&&"),
          "classes cannot be nested. List the characters, as in [A-Za-z\\[]");
      if (!namedClass(true)) {
        int from = character();
        append(from);
        if (!isAt("-]") && skip("-")) {
          int to = character();
          refuseIf(to < from, "a range in a class runs backwards. Swap its ends");
          out.append('-');
          append(to);
        }
      }
    }
    out.append(']');
  }

  private boolean namedClass(boolean inClass) {
    for (Map.Entry<Character, String> named : CLASSES.entrySet()) {
      if (skip("\\" + named.getKey())) {
        out.append(inClass ? named.getValue() : "[" + named.getValue() + "]");
        return true;
      }
      if (!inClass && skip("\\" + Character.toUpperCase(named.getKey()))) {
        out.append("[^").append(named.getValue()).append(']');
        return true;
      }
    }
    return false;
  }

  private int character() {
    boolean escaped = skip("\\");
    refuseIf(next == regex.length(), "it ends too early. For a backslash, write \\\\");
    int found = regex.codePointAt(next);
    next += Character.charCount(found);
    refuseIf(
        found == 0 || Character.getType(found) == Character.SURROGATE,
        "it holds what no text can. Remove that");
    if (!escaped || found > '~' || !Character.isLetterOrDigit(found)) {
      return found;
    }
    refuseIf(
        !CONTROLS.containsKey((char) found),
        "\\"
            + (char) found
            + " is not supported here. Use \\d, \\w, \\s, or a class such as [A-Za-zÀ-ÿ]");
    return CONTROLS.getOrDefault((char) found, ' ');
  }

  private void append(int character) {
    if ("\\.[]{}()*+?|^$-".indexOf(character) >= 0) {
      out.append('\\');
    }
    out.appendCodePoint(character);
  }

  private boolean isAt(String text) {
    return regex.startsWith(text, next);
  }

  private boolean skip(String text) {
    boolean found = isAt(text);
    next += found ? text.length() : 0;
    return found;
  }

  private void refuseIf(boolean broken, String cause) {
    if (broken) {
      throw new ModelException("the pattern " + TextValues.quoted(regex) + " is refused: " + cause);
    }
  }
}
