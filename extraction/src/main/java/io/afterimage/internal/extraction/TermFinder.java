package io.afterimage.internal.extraction;

import io.afterimage.error.ModelException;
import io.afterimage.model.Extraction.Dictionary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The terms of a dictionary, as whole words. Of those that start in one place, the longest wins.
 */
final class TermFinder implements Finder {
  private final Map<String, String> values = new HashMap<>();

  /** Each term up to each of its breaks, so that a search knows when to go on. */
  private final Set<String> beginnings = new HashSet<>();

  TermFinder(String kind, Dictionary dictionary) {
    dictionary
        .terms()
        .forEach(
            (written, value) -> {
              String term = fold(written).replaceAll(" +", " ");
              String other = values.put(term, value);
              if (other != null && !other.equals(value)) {
                throw new ModelException(
                    "dictionary %s gives '%s' two values, as letter case does not count. Remove one"
                        .formatted(kind, written));
              }
              for (int end = 0; end < term.length(); ) {
                end = nextBreak(term, end);
                beginnings.add(term.substring(0, end));
              }
            });
  }

  @Override
  public void find(String text, Consumer<Entity> found) {
    String folded = fold(text);
    for (int start = 0; start < folded.length(); ) {
      Entity longest = null;
      String piece = "";
      for (int end = start; end < folded.length(); ) {
        int from = end;
        end = nextBreak(folded, end);
        String next = folded.charAt(from) == ' ' ? " " : folded.substring(from, end);
        piece = from == start ? next : piece + next;
        if (!beginnings.contains(piece)) {
          break;
        }
        String value = values.get(piece);
        longest = value == null ? longest : new Entity(start, end, value);
      }
      if (longest != null) {
        found.accept(longest);
      }
      start = longest == null ? nextBreak(folded, start) : longest.end();
    }
  }

  /** The end of the word, the spaces or the single other character that starts at an index. */
  private static int nextBreak(String text, int start) {
    int end = start;
    boolean spaces = text.charAt(start) == ' ';
    while (spaces ? text.startsWith(" ", end) : Words.isInWord(text, end)) {
      end++;
    }
    return end > start ? end : text.offsetByCodePoints(start, 1);
  }

  /** One letter case and one kind of space, char for char, so that indexes hold. */
  private static String fold(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      boolean isSpace = Character.isWhitespace(c) || Character.isSpaceChar(c);
      chars[i] = isSpace ? ' ' : Character.toLowerCase(Character.toUpperCase(c));
    }
    return new String(chars);
  }
}
