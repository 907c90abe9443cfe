package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import io.afterimage.store.FileInput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The line that names a file's columns.
 *
 * @param cells its cells, without white space at their ends, and no longer than a label
 * @param padded whether a space follows each separator, so that spaces are layout and not content
 */
record Header(char separator, long line, List<String> cells, boolean padded) {
  /** The separators that are found without an option, in order of preference. */
  static final String SEPARATORS = ",;\t|";

  private static final int MOST_TITLE_ROWS = 30;

  /**
   * Finds the header and the separator together: the first row in which two cells are headings that
   * the caller knows, or else one. Rows above it are a title. If there is none, the first row is
   * returned, for the caller to refuse.
   */
  static Header find(TextFile file, FileInput input, Predicate<String> known) {
    Header best = null;
    RefusedException failure = null;
    for (char separator : input.separator().map(String::valueOf).orElse(SEPARATORS).toCharArray()) {
      List<Header> candidates = new ArrayList<>();
      try {
        collect(file, separator, known, candidates);
      } catch (RefusedException refusal) {
        // Under the wrong separator, good quoting looks broken.
        failure = failure == null ? refusal : failure;
      }
      for (Header candidate : candidates) {
        best = best == null || candidate.beats(best, known) ? candidate : best;
      }
    }
    if (failure != null && (best == null || (best.count(known) == 0 && best.cells.size() == 1))) {
      throw failure;
    }
    if (best == null) {
      throw new Misfit("the file is empty", "A file needs at least a header that names its columns")
          .at(file.name(), ErrorCode.BAD_FILE);
    }
    best.checkText(file);
    return best;
  }

  /** What the columns are called; one with an empty cell is called column_3, say. */
  List<String> headings() {
    return IntStream.range(0, cells.size())
        .mapToObj(column -> isUnnamed(column) ? "column_" + (column + 1) : cells.get(column))
        .toList();
  }

  boolean isUnnamed(int column) {
    return cells.get(column).isEmpty();
  }

  /** Adds the first row, and later ones that hold a known heading, up to a clear header. */
  private static void collect(
      TextFile file, char separator, Predicate<String> known, List<Header> candidates) {
    try (CsvRows rows = new CsvRows(file, separator, false)) {
      Header above = null;
      for (int i = 0; i <= MOST_TITLE_ROWS; i++) {
        String[] row = rows.next();
        if (row == null) {
          return;
        }
        boolean padded =
            row.length > 1 && Stream.of(row).skip(1).allMatch(cell -> cell.startsWith(" "));
        Header candidate =
            new Header(separator, rows.line(), Stream.of(row).map(Header::tidy).toList(), padded);
        long matches = candidate.count(known);
        if (above == null || matches >= 2 || (matches == 1 && !candidate.continues(above))) {
          candidates.add(candidate);
        }
        if (matches >= 2) {
          return;
        }
        above = candidate;
      }
    }
  }

  /** Whether this looks like one more row of a table, whose value only happens to be a heading. */
  private boolean continues(Header above) {
    return line == above.line + 1
        && cells.size() == above.cells.size()
        && count(cell -> true) <= above.count(cell -> true);
  }

  private boolean beats(Header other, Predicate<String> known) {
    long mine = count(known);
    long theirs = other.count(known);
    if (line != other.line && Math.min(mine, 2) == Math.min(theirs, 2)) {
      return line < other.line;
    }
    return mine != theirs ? mine > theirs : cells.size() > other.cells.size();
  }

  private long count(Predicate<String> known) {
    return cells.stream().filter(cell -> !cell.isEmpty() && known.test(cell)).count();
  }

  private void checkText(TextFile file) {
    for (String cell : cells) {
      if (cell.indexOf(0) >= 0) {
        throw new Misfit(
                "the header holds NUL bytes, so this is not text in " + file.charset().name(),
                "Save the file as CSV in UTF-8, or name its encoding, such as --encoding UTF-16LE")
            .at(file.place(line), ErrorCode.BAD_FILE);
      }
      file.checkBytes(cell, file.place(line));
    }
  }

  private static String tidy(String cell) {
    String text = cell.strip();
    int end = Math.min(text.length(), Limits.LABEL_CHARACTERS);
    boolean splitsPair = end > 0 && Character.isHighSurrogate(text.charAt(end - 1));
    return text.substring(0, splitsPair ? end - 1 : end).strip();
  }
}
