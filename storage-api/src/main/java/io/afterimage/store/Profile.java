package io.afterimage.store;

import io.afterimage.model.FieldType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rows of a file or an object look like. Every row was read, and no figure is an estimate.
 * Values are told apart by a 64-bit hash, so a collision could count two as one; it could never
 * make a key of what is none.
 *
 * @param keys candidate keys, shortest first: sets of up to three columns that are never empty and
 *     never repeat, and from which no column can be left out. Columns with fractions take no part
 * @param allKeys false if the search reached its limit, so that there may be more keys
 */
public record Profile(long rows, List<Column> columns, List<List<String>> keys, boolean allKeys) {

  /** Copies the lists. */
  public Profile {
    columns = List.copyOf(columns);
    keys = keys.stream().map(List::copyOf).toList();
  }

  /**
   * One column.
   *
   * @param type as declared, or for a file one that holds all its values
   * @param distinct how many different values it has, apart from the empty one
   * @param min the least value, in the class of its type; null if all are empty
   * @param frequent up to ten values that occur more than once, most frequent first. Among more
   *     than 1,000 distinct values, only those that fill over a thousandth of the filled rows
   * @param patterns the same for the shapes of text, such as {@code Aaa-99}, even those seen once
   * @param histogram up to twelve ranges in rising order: of the values, or of text's lengths
   */
  public record Column(
      String name,
      FieldType type,
      long empty,
      long distinct,
      @Nullable Object min,
      @Nullable Object max,
      List<Share> frequent,
      List<Share> patterns,
      List<Share> histogram) {

    /** Copies the lists. */
    public Column {
      frequent = List.copyOf(frequent);
      patterns = List.copyOf(patterns);
      histogram = List.copyOf(histogram);
    }
  }

  /**
   * How many rows have a value, have a pattern, or lie in a range.
   *
   * @param label the value, cut at 200 characters; the pattern; or the range
   */
  public record Share(String label, long rows) {}
}
