package io.afterimage.internal.source;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file that are not empty, in bounded memory. */
final class CsvRows implements AutoCloseable {
  /** Room for a store's fields and for columns that are ignored. */
  static final int MOST_CELLS = 4 * Limits.FIELDS;

  private static final int MOST_ROW_CHARACTERS = (Limits.FIELDS + 1) * Limits.VALUE_CHARACTERS;
  private static final int BUFFER_CHARACTERS = 8 * Limits.VALUE_CHARACTERS;

  private final TextFile file;
  private final FileChannel bytes;
  private final Cells cells;
  private final Iterator<String[]> rows;
  private List<String> headings = List.of();

  /** In a padded file, only quotes keep the spaces at the ends of a value. */
  CsvRows(TextFile file, char separator, boolean padded) {
    this.cells = new Cells(padded);
    this.file = file;
    try {
      this.bytes = file.open();
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
    this.rows =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(padded)
            .maxBufferSize(BUFFER_CHARACTERS)
            .build(cells, file.decode(bytes))
            .iterator();
  }

  /** The rows below the header, each of which must have a cell for each of its columns. */
  static CsvRows below(Header header, TextFile file) {
    CsvRows rows = new CsvRows(file, header.separator(), header.padded());
    try {
      String[] row = rows.next();
      while (row != null && rows.line() < header.line()) {
        row = rows.next();
      }
    } catch (RuntimeException failure) {
      rows.close();
      throw failure;
    }
    rows.headings = header.headings();
    return rows;
  }

  /** The next row, or null at the end. */
  String @Nullable [] next() {
    for (String[] row = fetch(); row != null; row = fetch()) {
      if (!isEmpty(row)) {
        checkWidth(row);
        return row;
      }
    }
    return null;
  }

  /** The line on which the last row began. */
  long line() {
    return cells.line();
  }

  long bytesRead() {
    try {
      return bytes.position();
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  @Override
  public void close() {
    try {
      bytes.close();
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  private String @Nullable [] fetch() {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException failure) {
      throw file.unreadable(Objects.requireNonNull(failure.getCause()));
    } catch (CsvParseException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      if (cause instanceof Misfit misfit) {
        throw refusal(misfit);
      }
      throw refusal(inColumn(reworded(String.valueOf(cause.getMessage())), cells.row.size()));
    }
  }

  /** FastCSV tells its three complaints apart only by their wording. */
  private static Misfit reworded(String complaint) {
    if (complaint.contains("Unclosed")) {
      return new Misfit(
          "a quote is never closed, so the file seems cut off",
          "Get the whole file, or close the quote");
    }
    if (complaint.contains("closing quote")) {
      return new Misfit(
          "text follows a closing quote", "Quote the whole value, and double each quote inside it");
    }
    return FieldRule.tooLong();
  }

  private void checkWidth(String[] row) {
    if (!headings.isEmpty() && row.length != headings.size()) {
      throw new Misfit(
              "the line has "
                  + row.length
                  + (row.length == 1 ? " cell" : " cells")
                  + ", but the header has "
                  + headings.size(),
              row.length < headings.size()
                  ? "Complete or remove the line; if it is the last, the file may be cut off"
                  : "Put quotes around a value that holds the separator")
          .at(file.place(line()), ErrorCode.BAD_RECORD);
    }
  }

  private Misfit inColumn(Misfit misfit, int column) {
    return column < headings.size() ? misfit.in(Misfit.shown(headings.get(column))) : misfit;
  }

  private RefusedException refusal(Misfit misfit) {
    return misfit.at(file.place(line()), ErrorCode.BAD_FILE);
  }

  private static boolean isEmpty(String[] row) {
    for (String cell : row) {
      if (!FieldRule.trim(cell).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private static final class Cells extends AbstractBaseCsvCallbackHandler<String[]> {
    private final List<String> row = new ArrayList<>();
    private final boolean padded;
    private int characters;

    Cells(boolean padded) {
      this.padded = padded;
    }

    long line() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleBegin(long line) {
      row.clear();
      characters = 0;
    }

    @Override
    protected void handleField(int column, char[] buffer, int start, int length, boolean quoted) {
      characters += length;
      if (column >= MOST_CELLS || characters > MOST_ROW_CHARACTERS) {
        throw new Misfit(
            "the line has more than "
                + (column >= MOST_CELLS
                    ? MOST_CELLS + " cells"
                    : MOST_ROW_CHARACTERS + " characters")
                + ", which is the limit",
            "Check that the file is CSV, with a line for each record");
      }
      String cell = length == 0 ? "" : new String(buffer, start, length);
      row.add(padded && !quoted ? FieldRule.trim(cell) : cell);
    }

    @Override
    protected String[] buildRecord() {
      return row.toArray(new String[0]);
    }
  }
}
