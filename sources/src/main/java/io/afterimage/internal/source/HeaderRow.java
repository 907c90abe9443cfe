package io.afterimage.internal.source;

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
