package io.afterimage.internal.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.afterimage.export.Cells;
import io.afterimage.export.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A header, then a line for each row. */
public final class CsvRows implements RowWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final CsvWriter csv;
  private final boolean forSpreadsheet;
  private final @Nullable String[] line;

  /** Begins the output. */
  public CsvRows(Writer out, List<String> columns, boolean forSpreadsheet) {
    CsvWriter.CsvWriterBuilder builder = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
    if (columns.size() == 1) {
      builder.quoteStrategy(QuoteStrategies.EMPTY); // readers skip a blank line
    }
    this.csv = builder.build(out).writeRecord(columns);
    this.forSpreadsheet = forSpreadsheet;
    this.line = new String[columns.size()];
  }

  @Override
  public void row(@Nullable Object[] cells) {
    for (int i = 0; i < line.length; i++) {
      String text = Cells.text(cells[i]);
      line[i] = text == null ? "" : forSpreadsheet && isFormula(cells[i]) ? "'" + text : text;
    }
    csv.writeRecord(line);
  }

  @Override
  public void end() throws IOException {
    csv.flush();
  }

  private static boolean isFormula(@Nullable Object cell) {
    return cell instanceof String text
        && !text.isEmpty()
        && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
  }
}
