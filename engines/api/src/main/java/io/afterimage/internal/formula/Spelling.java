package io.afterimage.internal.formula;

import io.afterimage.model.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Helps with words that were mistyped. */
final class Spelling {
  private Spelling() {}

  static Optional<String> nearest(String word, Collection<String> choices) {
    String typed = Names.fold(Refusal.excerpt(word));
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
