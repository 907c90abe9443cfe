package io.afterimage.internal.source;

import io.afterimage.model.Limits;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The names of a file's columns.
 *
 * @param line the line or row that holds them
 * @param cells without white space at their ends, and no longer than a label
 */
record Header(long line, List<String> cells) {
  /** Room for a store's fields and for columns that are ignored. */
  static final int MOST_CELLS = 4 * Limits.FIELDS;

  Header {
    cells = cells.stream().map(Header::tidy).toList();
  }

  static Header of(CellRow row) {
    return new Header(row.position(), IntStream.range(0, row.size()).mapToObj(row::cell).toList());
  }

  /** What the columns are called; one with an empty cell is called column_3, say. */
  List<String> headings() {
    return IntStream.range(0, cells.size())
        .mapToObj(column -> isUnnamed(column) ? unnamed(column) : cells.get(column))
        .toList();
  }

  static String unnamed(int column) {
    return "column_" + (column + 1);
  }

  boolean isUnnamed(int column) {
    return cells.get(column).isEmpty();
  }

  private static String tidy(String cell) {
    String text = cell.strip();
    int end = Math.min(text.length(), Limits.LABEL_CHARACTERS);
    boolean splitsPair = end > 0 && Character.isHighSurrogate(text.charAt(end - 1));
    return text.substring(0, splitsPair ? end - 1 : end).strip();
  }
}
