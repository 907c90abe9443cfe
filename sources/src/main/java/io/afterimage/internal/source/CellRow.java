package io.afterimage.internal.source;

import org.jspecify.annotations.Nullable;

/** One row of a file, as text. */
public final class CellRow {
  private final long position;
  private final String[] cells;
  private final CellKind @Nullable [] kinds;

  CellRow(long position, String[] cells) {
    this(position, cells, null);
  }

  /** Takes the arrays over. With no kinds, all cells are text. */
  CellRow(long position, String[] cells, CellKind @Nullable [] kinds) {
    this.position = position;
    this.cells = cells;
    this.kinds = kinds;
  }

  /** The number of its first line, or of its row, for {@link CellFile#place}. */
  public long position() {
    return position;
  }

  /** How many cells it has. */
  public int size() {
    return cells.length;
  }

  /** A cell's text, which is "" if it has none. */
  public String cell(int column) {
    return cells[column];
  }

  /** What the file says about a cell. */
  public CellKind kind(int column) {
    return kinds == null ? CellKind.TEXT : kinds[column];
  }

  /** Cut, or filled up with empty cells. */
  CellRow resized(int size) {
    if (size == cells.length) {
      return this;
    }
    String[] texts = new String[size];
    CellKind[] theirKinds = new CellKind[size];
    for (int column = 0; column < size; column++) {
      texts[column] = column < cells.length ? cells[column] : "";
      theirKinds[column] = column < cells.length ? kind(column) : CellKind.TEXT;
    }
    return new CellRow(position, texts, theirKinds);
  }

  boolean isEmpty() {
    for (String cell : cells) {
      if (!FieldRule.trim(cell).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
