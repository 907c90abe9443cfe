package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import java.util.List;
import java.util.function.Consumer;

/**
 * A file of any format as headings and rows of text, before a store gives them a meaning. Each pass
 * reads it afresh, so threads may share it.
 */
public abstract class CellFile {
  CellFile() {}

  /**
   * Opens a file with no store to go by: its header is found by its shape.
   *
   * @throws RefusedException if it cannot be read
   */
  public static CellFile open(NamedFile file, FileInput input) {
    return Formats.open(file, input, Wanted.ANYTHING);
  }

  /** What the columns are called; one with no heading is called column_3, say. */
  public final List<String> headings() {
    return header().headings();
  }

  /** Says where a row stands: "a.csv, line 7". */
  public String place(long position) {
    return file().name() + ", line " + position;
  }

  /**
   * Streams the rows, each of which has a cell for each heading.
   *
   * @throws RefusedException if the file's syntax or encoding is broken
   */
  public final void read(Consumer<CellRow> visitor) {
    try (CellRows rows = rows()) {
      for (CellRow row = rows.next(); row != null; row = rows.next()) {
        for (int column = 0; column < row.size(); column++) {
          if (TextFile.hasBadBytes(row.cell(column))) {
            checkBytes(row.cell(column), place(row.position()));
          }
        }
        visitor.accept(row);
      }
    }
  }

  abstract InputFile file();

  abstract Header header();

  /** The rows below the header, each with a cell for each heading. */
  abstract CellRows rows();

  /** Where a column gets its heading. */
  String headingPlace(int column) {
    return place(header().line());
  }

  /** What to try if no heading is known, as a sentence without its full stop. */
  abstract String headerAdvice();

  /** Whether each record names its own columns, so that the file may lack one by chance. */
  boolean isSparse() {
    return false;
  }

  /** Whether a column never has a value, and so may be an object whose members are all empty. */
  boolean isHollow(int column) {
    return false;
  }

  /** Whether 1.234 has a decimal point here, unless another value speaks against that. */
  boolean pointIsCustom() {
    return false;
  }

  /** Refuses a cell that was decoded from bad bytes. */
  void checkBytes(String cell, String place) {}
}
