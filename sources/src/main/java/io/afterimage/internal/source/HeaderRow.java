package io.afterimage.internal.source;

import java.util.List;
import java.util.function.Consumer;

/**
 * A row that may be the header of a table. The header is the first row in which two cells are known
 * headings, or else one. Rows above it are a title. If there is none, it is the first row, for the
 * caller to refuse.
 *
 * @param matches how many of its headings are known
 */
record HeaderRow(CellRow row, Header header, long matches) {
  static final int MOST_TITLE_ROWS = 30;

  /** Offers the first row, and later ones that hold a known heading, up to a clear header. */
  static void search(CellRows rows, Wanted wanted, Consumer<HeaderRow> candidates) {
    if (!wanted.isChoosy()) {
      searchByShape(rows, candidates);
      return;
    }
    HeaderRow above = null;
    for (int i = 0; i <= MOST_TITLE_ROWS; i++) {
      CellRow row = rows.next();
      if (row == null) {
        return;
      }
      Header header = Header.of(row);
      HeaderRow candidate = new HeaderRow(row, header, wanted.count(header.cells()));
      long matches = candidate.matches;
      if (above == null || matches >= 2 || (matches == 1 && !candidate.continues(above))) {
        candidates.accept(candidate);
      }
      if (matches >= 2) {
        return;
      }
      above = candidate;
    }
  }

  /**
   * With no heading to look for, the header is the first row of two cells that are not just values.
   * It was part of a title if, after a gap, a row of words reaches further than all above it.
   */
  private static void searchByShape(CellRows rows, Consumer<HeaderRow> candidates) {
    HeaderRow best = null;
    long above = 0;
    int widest = 0;
    try {
      for (int i = 0; i <= MOST_TITLE_ROWS; i++) {
        CellRow row = rows.next();
        if (row == null) {
          return;
        }
        Header header = Header.of(row);
        List<String> filled = header.cells().stream().filter(cell -> !cell.isEmpty()).toList();
        long words = filled.stream().filter(HeaderRow::isWord).count();
        int reach =
            filled.isEmpty() ? 0 : header.cells().lastIndexOf(filled.get(filled.size() - 1)) + 1;
        boolean endsTitle = row.position() > above + 1 && reach > widest && words == filled.size();
        if (best == null || (filled.size() >= 2 && (best.matches < 2 ? words > 0 : endsTitle))) {
          best = new HeaderRow(row, header, filled.size());
        }
        above = row.position();
        widest = Math.max(widest, reach);
      }
    } finally {
      // A broken row further down is for the reader to refuse.
      if (best != null) {
        candidates.accept(best);
      }
    }
  }

  private static boolean isWord(String cell) {
    return NumberSpelling.parse(cell) == null && TimeSpelling.parse(cell) == null;
  }

  boolean beats(HeaderRow other) {
    if (header.line() != other.header.line()
        && Math.min(matches, 2) == Math.min(other.matches, 2)) {
      return header.line() < other.header.line();
    }
    return matches != other.matches ? matches > other.matches : row.size() > other.row.size();
  }

  /** Whether this looks like one more row of a table, whose value only happens to be a heading. */
  private boolean continues(HeaderRow above) {
    return header.line() == above.header.line() + 1
        && row.size() == above.row.size()
        && Wanted.ANYTHING.count(header.cells()) <= Wanted.ANYTHING.count(above.header.cells());
  }
}
