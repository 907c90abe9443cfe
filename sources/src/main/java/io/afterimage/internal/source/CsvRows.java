package io.afterimage.internal.source;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file that are not empty, in bounded memory. */
final class CsvRows implements CellRows {
  private static final int MOST_ROW_CHARACTERS = (Limits.FIELDS + 1) * Limits.VALUE_CHARACTERS;

  /** With this line, programs from the days of DOS end a file. */
  static final String DOS_END = "\u001a";

  private final TextFile file;
  private final TextFile.Pass pass;
  private final Cells cells;
  private final Iterator<String[]> rows;
  private List<String> headings = List.of();

  /** In a padded file, only quotes keep the spaces at the ends of a value. */
  CsvRows(TextFile file, char separator, boolean padded) {
    this(file, separator, '"', padded);
  }

  /** Each line as one cell: separator and quote are code points that are no characters. */
  static CsvRows wholeLines(TextFile file) {
    return new CsvRows(file, '\uffff', '\ufffe', false);
  }

  private CsvRows(TextFile file, char separator, char quote, boolean padded) {
    this.cells = new Cells(padded);
    this.file = file;
    this.pass = file.pass();
    this.rows =
        CsvReader.builder()
            .fieldSeparator(separator)
            .quoteCharacter(quote)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(padded)
            .maxBufferSize(TextFile.CELL_CHARACTERS)
            .build(cells, pass.decoded())
            .iterator();
  }

  /** The rows below the header, each of which must have a cell for each of its columns. */
  CellRows below(Header header) {
    headings = header.headings();
    return new RowsBelow(header, this, this::checkWidth);
  }

  @Override
  public @Nullable CellRow next() {
    for (String[] fetched = fetch(); fetched != null; fetched = fetch()) {
      CellRow row = new CellRow(cells.line(), fetched);
      if (!row.isEmpty() && !(fetched.length == 1 && fetched[0].equals(DOS_END))) {
        return row;
      }
    }
    return null;
  }

  @Override
  public long bytesRead() {
    return pass.bytesRead();
  }

  @Override
  public void close() {
    pass.close();
  }

  private String @Nullable [] fetch() {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException failure) {
      throw file.file().unreadable(Objects.requireNonNull(failure.getCause()));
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

  private CellRow checkWidth(CellRow row) {
    if (row.size() != headings.size()) {
      throw new Misfit(
              "the line has "
                  + row.size()
                  + (row.size() == 1 ? " cell" : " cells")
                  + ", but the header has "
                  + headings.size(),
              row.size() < headings.size()
                  ? "Complete or remove the line; if it is the last, the file may be cut off"
                  : "Put quotes around a value that holds the separator")
          .at(file.place(cells.line()), ErrorCode.BAD_RECORD);
    }
    return row;
  }

  private Misfit inColumn(Misfit misfit, int column) {
    return column < headings.size() ? misfit.in(Misfit.shown(headings.get(column))) : misfit;
  }

  private RefusedException refusal(Misfit misfit) {
    return misfit.at(file.place(cells.line()), ErrorCode.BAD_FILE);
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
      if (column >= Header.MOST_CELLS || characters > MOST_ROW_CHARACTERS) {
        throw new Misfit(
            "the line has more than "
                + (column >= Header.MOST_CELLS
                    ? Header.MOST_CELLS + " cells"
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
