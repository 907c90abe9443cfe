package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.store.FixedLayout;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Cuts the lines of one pass over a fixed-width file, and refuses those that seem shifted. */
final class FixedLines {
  private static final int UNEVEN = -1;

  private final TextFile text;
  private final List<FixedLayout.Column> columns;
  private final boolean inBytes;
  private final int width;
  private boolean padded;
  private boolean ragged;

  /** The bytes and characters of the full lines so far, if all have the same. */
  private int evenBytes;

  private int evenLength;

  FixedLines(TextFile text, FixedLayout layout) {
    this.text = text;
    this.columns = layout.columns();
    this.inBytes = layout.inBytes();
    this.width = columns.get(columns.size() - 1).last();
  }

  CellRow checked(CellRow row) {
    String line = row.cell(0);
    try {
      check(line, row.size());
      String[] cells = cut(line);
      if (inBytes && (TextFile.hasBadBytes(line) || String.join("", cells).contains("\ufffd"))) {
        throw new Misfit("a column ends inside a character", "Check the widths and the encoding");
      }
      return new CellRow(row.position(), cells);
    } catch (Misfit misfit) {
      String place = text.place(row.position());
      text.checkBytes(line, place);
      throw misfit.at(place, ErrorCode.BAD_RECORD);
    }
  }

  String[] cut(String line) {
    int length = length(line);
    String[] cells = new String[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = part(line, length, columns.get(i).first() - 1, columns.get(i).last());
    }
    return cells;
  }

  private void check(String line, int pieces) {
    if (pieces > 1 || line.indexOf('\t') >= 0) {
      throw new Misfit(
          "the line holds a tab or another sign of no fixed width", "Replace it by spaces");
    }
    int length = length(line);
    String rest = length <= width ? "" : part(line, length, width, length);
    if (!rest.isBlank()) {
      throw new Misfit(
          Misfit.quoted(rest) + " stands after position " + width + ", where the layout ends",
          "Check the widths and the encoding, or add a column and skip it with --ignore");
    }
    if (length < width && !ragged) {
      checkShort(line, length);
    }
    if (length >= width && !inBytes) {
      checkFilled(line, length);
    }
    ragged |= length < width;
    padded |= length == width && line.endsWith(" ");
  }

  /** Editors drop the spaces at the end of a line, so one may end early, unless others are full. */
  private void checkShort(String line, int length) {
    if (text.charset().equals(StandardCharsets.UTF_8) && bytes(line).length == width) {
      throw countsBytes(length, width);
    }
    if (padded) {
      throw new Misfit(
          "the line ends at position " + length + ", but those above are filled up to " + width,
          "Complete or remove the line; if it is the last, the file may be cut off");
    }
  }

  /** Lines that are filled up to one count of bytes, and not of characters, were cut by bytes. */
  private void checkFilled(String line, int length) {
    if (!text.charset().equals(StandardCharsets.UTF_8) || evenBytes == UNEVEN) {
      return;
    }
    int size = bytes(line).length;
    // Counted in bytes, this line's text would run past the layout.
    if (line.stripTrailing().length() + size - line.length() > width) {
      evenBytes = UNEVEN;
      return;
    }
    if (size == evenBytes && length != evenLength) {
      throw countsBytes(length, size);
    }
    evenBytes = evenBytes == 0 || size == evenBytes ? size : UNEVEN;
    evenLength = length;
  }

  private static Misfit countsBytes(int length, int size) {
    return new Misfit(
        "the line has "
            + length
            + " characters in "
            + size
            + " bytes, so its widths seem to count bytes",
        "Start --layout with the word bytes, or fill the lines up to the same number of characters");
  }

  private int length(String line) {
    return inBytes ? bytes(line).length : line.codePointCount(0, line.length());
  }

  private String part(String line, int length, int from, int to) {
    int start = Math.min(from, length);
    int end = Math.min(to, length);
    if (length == line.length()) {
      return FieldRule.trim(line.substring(start, end));
    }
    return FieldRule.trim(
        inBytes
            ? new String(bytes(line), start, end - start, text.charset())
            : line.substring(line.offsetByCodePoints(0, start), line.offsetByCodePoints(0, end)));
  }

  private byte[] bytes(String line) {
    return line.getBytes(text.charset());
  }
}
