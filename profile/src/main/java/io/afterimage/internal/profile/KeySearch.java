package io.afterimage.internal.profile;

import io.afterimage.model.FieldType;
import io.afterimage.store.Profile.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the smallest sets of columns that tell all rows apart. Counts and the first rows rule most
 * sets out; only a scan of all rows rules one in.
 */
final class KeySearch {
  private static final int MOST_COLUMNS = 3;
  private static final int MOST_KEYS = 10;
  private static final int MOST_TRIALS = 20_000;
  private static final int MOST_SCANS = 100;
  private static final int TRIAL_ROWS = 16_000;

  private final List<Column> columns;
  private final List<Integer> lanes;
  private final long rows;
  private final Distinct distinct;
  private final List<List<Integer>> keys = new ArrayList<>();
  private int trials;
  private int scans;
  private boolean whole = true;

  /** The lanes are those of the columns, in their order. */
  KeySearch(List<Column> columns, List<Integer> lanes, long rows, Distinct distinct) {
    this.columns = columns;
    this.lanes = lanes;
    this.rows = rows;
    this.distinct = distinct;
  }

  List<List<String>> run() {
    List<Integer> parts = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      // Fractions tell rows apart only by chance.
      boolean hasFractions = column.type().scale() > 0 || column.type().equals(FieldType.DOUBLE);
      if (column.empty() == 0 && column.distinct() > 1 && !hasFractions) {
        if (column.distinct() == rows) {
          keys.add(List.of(i));
        } else {
          parts.add(i);
        }
      }
    }
    for (int size = 2; size <= MOST_COLUMNS; size++) {
      extend(List.of(), parts, size);
    }
    return keys.stream().map(key -> key.stream().map(i -> columns.get(i).name()).toList()).toList();
  }

  /** Whether every set was looked at. */
  boolean wasWhole() {
    return whole;
  }

  private void extend(List<Integer> set, List<Integer> parts, int size) {
    if (set.size() == size) {
      test(set);
      return;
    }
    for (int i = 0; i < parts.size() && whole; i++) {
      extend(
          Stream.concat(set.stream(), Stream.of(parts.get(i))).toList(),
          parts.subList(i + 1, parts.size()),
          size);
    }
  }

  private void test(List<Integer> set) {
    double combinations =
        set.stream().mapToDouble(i -> columns.get(i).distinct()).reduce(1, (a, b) -> a * b);
    if (combinations < rows || keys.stream().anyMatch(set::containsAll)) {
      return;
    }
    whole = keys.size() < MOST_KEYS && trials++ < MOST_TRIALS && scans < MOST_SCANS;
    List<Integer> chosen = set.stream().map(lanes::get).toList();
    if (whole && distinct.isUnique(chosen, Math.min(rows, TRIAL_ROWS))) {
      scans++;
      if (distinct.isUnique(chosen, rows)) {
        keys.add(set);
      }
    }
  }
}
