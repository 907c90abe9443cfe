package io.afterimage.internal.text;

import io.afterimage.model.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Helps with words that were mistyped. */
public final class Spelling {
  private static final int LONGEST_QUOTED = 60;

  private Spelling() {}

  /** Keeps a runaway value from filling a message. */
  public static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_QUOTED
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTED)) + "...";
  }

  /** The sentence that follows a refusal of the word: a guess, or else all the choices. */
  public static String advice(String word, Collection<String> choices) {
    return nearest(word, choices)
        .map(guess -> "Did you mean " + guess + "?")
        .orElse("Choose from " + String.join(", ", choices));
  }

  /** The choice that the word was most likely meant to be. */
  public static Optional<String> nearest(String word, Collection<String> choices) {
    String typed = Names.fold(shorten(word));
    return choices.stream()
        .filter(choice -> distance(typed, choice) <= Math.max(1, choice.length() / 3))
        .min(Comparator.comparingInt(choice -> distance(typed, choice)));
  }

  /** Letters to add, remove, change or swap with their neighbour. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
