package io.afterimage.internal.matching;

import io.afterimage.model.Match;
import io.afterimage.model.Match.Comparison;
import io.afterimage.model.Match.Method;
import java.util.List;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Says whether two records match. It adds up what they lose against a perfect score, the cheap
 * comparisons first, and stops once the threshold is out of reach.
 */
final class Scorer {
  /** A score that is exactly the threshold must not miss it by rounding. */
  private static final double TOLERANCE = 1e-9;

  private static final double EMPTY_SIMILARITY = 0.5;

  private final Comparison[] comparisons;
  private final double bearableLoss;

  Scorer(Match match) {
    List<Comparison> all = match.comparisons();
    this.comparisons = all.toArray(Comparison[]::new);
    this.bearableLoss =
        all.stream().mapToInt(Comparison::weight).sum() * (1 - match.threshold()) + TOLERANCE;
  }

  /** Each record is the {@link MatchCodes} of its comparisons, in their order. */
  boolean matches(@Nullable String[] one, @Nullable String[] other) {
    double left = bearableLoss;
    for (int i = 0; i < comparisons.length && left >= 0; i++) {
      String a = one[i];
      String b = other[i];
      if (a == null || b == null) {
        left -= comparisons[i].weight() * (1 - EMPTY_SIMILARITY);
      } else if (comparisons[i].method() != Method.EDIT && !a.equals(b)) {
        left -= comparisons[i].weight();
      }
    }
    for (int i = 0; i < comparisons.length && left >= 0; i++) {
      String a = one[i];
      String b = other[i];
      if (comparisons[i].method() == Method.EDIT && a != null && b != null && !a.equals(b)) {
        int length = Math.max(a.length(), b.length());
        double lossOfEdit = (double) comparisons[i].weight() / length;
        int bearable = (int) Math.min(length, left / lossOfEdit);
        int edits = new DamerauLevenshteinDistance(bearable).apply(a, b);
        if (edits < 0) {
          return false;
        }
        left -= edits * lossOfEdit;
      }
    }
    return left >= 0;
  }
}
