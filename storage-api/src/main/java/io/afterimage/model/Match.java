package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Groups near-duplicate rows, and gives each row its group's id as {@value #GROUP}. Two rows match
 * if they share a block and their score reaches the threshold; matches chain into groups.
 *
 * <pre>{@code
 * Match.of(0.85, List.of(edit("name").weight(3), exact("born")), List.of(exact("zip"), phonetic("name")))
 * }</pre>
 *
 * @param blocks rows are compared only if they agree in all parts of one of these
 * @param comparisons the score is the weighted mean of their similarities
 * @param largestBlock a run is refused if more rows than this share a block
 */
public record Match(
    List<List<Comparison>> blocks, List<Comparison> comparisons, double threshold, int largestBlock)
    implements TransferStep {
  /** The field that the step adds, a bigint. */
  public static final String GROUP = "match_group";

  /** The {@link #largestBlock} of a step that names none. */
  public static final int USUAL_LARGEST_BLOCK = 1_000;

  /** How two values are compared. Case, accents, spaces and punctuation never count in text. */
  public enum Method {
    /** 1 if they are equal, else 0. */
    EXACT,
    /** 1 less the share of characters that must be added, dropped, changed or swapped. */
    EDIT,
    /** 1 if they sound alike by Double Metaphone, else 0. */
    PHONETIC;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** One value of two rows, compared. If either is empty, the similarity is one half. */
  public record Comparison(Method method, String formula, int weight) {
    private static final int HEAVIEST = 1_000;

    /** Refuses a weight out of range. */
    public Comparison {
      formula = TransferDefinition.formula(formula);
      if (weight < 1 || weight > HEAVIEST) {
        throw new ModelException(
            "a weight cannot be " + weight + ". Choose a whole number from 1 to " + HEAVIEST);
      }
    }

    /** This comparison with another weight than 1. */
    public Comparison weight(int other) {
      return new Comparison(method, formula, other);
    }

    @Override
    public String toString() {
      return method + " " + formula + (weight == 1 ? "" : " weighing " + weight);
    }
  }

  /** Refuses a step that could match nothing, or everything. */
  public Match {
    blocks = blocks.stream().map(List::copyOf).toList();
    comparisons = List.copyOf(comparisons);
    checkCount("blocks", blocks);
    checkCount("comparisons", comparisons);
    for (List<Comparison> block : blocks) {
      checkCount("parts in a block", block);
      if (block.stream().anyMatch(part -> part.method() == Method.EDIT || part.weight() != 1)) {
        throw new ModelException(
            "the rows of a block agree in its parts, so those are exact or phonetic and have no weight. Move the others under compare");
      }
    }
    if (!(threshold > 0.5 && threshold <= 1)) {
      throw new ModelException(
          "a threshold cannot be "
              + threshold
              + ". Choose one above 0.5, which empty values score, and at most 1");
    }
    if (largestBlock < 2 || largestBlock > Limits.BLOCK_ROWS) {
      throw new ModelException(
          "largest_block cannot be " + largestBlock + ". Choose from 2 to " + Limits.BLOCK_ROWS);
    }
  }

  /** A step with these blocks, each of at most {@value #USUAL_LARGEST_BLOCK} rows. */
  @SafeVarargs
  public static Match of(
      double threshold, List<Comparison> comparisons, List<Comparison>... blocks) {
    return new Match(Stream.of(blocks).toList(), comparisons, threshold, USUAL_LARGEST_BLOCK);
  }

  /** See {@link Method#EXACT}. */
  public static Comparison exact(String formula) {
    return new Comparison(Method.EXACT, formula, 1);
  }

  /** See {@link Method#EDIT}. */
  public static Comparison edit(String formula) {
    return new Comparison(Method.EDIT, formula, 1);
  }

  /** See {@link Method#PHONETIC}. */
  public static Comparison phonetic(String formula) {
    return new Comparison(Method.PHONETIC, formula, 1);
  }

  /** This step with room for other blocks. */
  public Match largestBlock(int rows) {
    return new Match(blocks, comparisons, threshold, rows);
  }

  @Override
  public Map<String, Object> settings() {
    return Map.of(
        "match blocks", blocks,
        "match compare", comparisons,
        "match threshold", threshold,
        "match largest_block", largestBlock);
  }

  @Override
  public String toString() {
    return "match of " + comparisons + " at " + threshold + " in blocks " + blocks;
  }

  private static void checkCount(String what, List<?> items) {
    if (items.isEmpty() || items.size() > Limits.MATCH_PARTS) {
      throw new ModelException(
          "a match cannot have %s %s. Give it from 1 to %s"
              .formatted(items.size(), what, Limits.MATCH_PARTS));
    }
  }
}
