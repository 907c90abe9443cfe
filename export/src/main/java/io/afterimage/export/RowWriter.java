package io.afterimage.export;

import io.afterimage.internal.export.CsvRows;
import io.afterimage.internal.export.JsonRows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows in one format. */
public interface RowWriter {
  /**
   * CSV with a header.
   *
   * @param forSpreadsheet whether ' goes before text that a spreadsheet would run as a formula
   */
  static RowWriter csv(Writer out, List<String> columns, boolean forSpreadsheet) {
    return new CsvRows(out, columns, forSpreadsheet);
  }

  /** One JSON array, with an object for each row. */
  static RowWriter json(Writer out, List<String> columns) throws IOException {
    return new JsonRows(out, columns);
  }

  /** The array may be reused once this returns. */
  void row(@Nullable Object[] cells) throws IOException;

  /** Completes the output and hands it to what lies underneath. */
  void end() throws IOException;
}
