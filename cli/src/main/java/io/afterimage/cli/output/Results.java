package io.afterimage.cli.output;

import io.afterimage.export.RowWriter;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Standard output, in UTF-8. Each method has written and flushed everything when it returns, and
 * otherwise throws {@link OutputException}.
 */
public final class Results {
  /** How many rows of a store a table shows unasked. */
  public static final int TABLE_ROWS = 100;

  private static final int BUFFER = 1 << 16;

  private final Writer out;
  private final Format format;
  private final boolean forSpreadsheet;

  /** Files and pipes get CSV and JSON exactly; a terminal gets no control character. */
  public Results(OutputStream stream, boolean terminal, Format format, boolean forSpreadsheet) {
    Writer utf8 =
        new BufferedWriter(
            new OutputStreamWriter(new Checked(stream), StandardCharsets.UTF_8), BUFFER);
    this.out = terminal ? Controls.escaping(utf8) : utf8;
    this.format = format;
    this.forSpreadsheet = forSpreadsheet;
  }

  /** Whether {@link #preview} cuts output short. */
  public boolean isTable() {
    return format == Format.TABLE;
  }

  /** Prints every item in full, as it arrives. */
  public <T> void print(Columns<T> columns, Iterable<T> items) {
    write(() -> copy(columns, items.iterator(), Long.MAX_VALUE, false));
  }

  /** Like {@link #print}, but a table cuts long values short, and stops after so many rows. */
  public <T> void preview(Columns<T> columns, Iterable<T> items, long tableRows) {
    preview(columns, items, tableRows, "--limit N");
  }

  /** The same for a command that prints more by another option. */
  public <T> void preview(Columns<T> columns, Iterable<T> items, long tableRows, String option) {
    write(
        () -> {
          Iterator<T> rest = items.iterator();
          copy(columns, rest, isTable() ? tableRows : Long.MAX_VALUE, true);
          if (isTable() && rest.hasNext()) {
            out.write(
                "Only the first "
                    + tableRows
                    + " rows are shown; "
                    + option
                    + " or --format csv prints more.\n");
          }
        });
  }

  /** Prints text that has no rows, whatever the format. */
  public void text(String text) {
    write(() -> out.write(text));
  }

  private <T> void copy(Columns<T> columns, Iterator<T> items, long most, boolean cutsCells)
      throws IOException {
    RowWriter writer =
        switch (format) {
          case TABLE -> new TableRows(out, columns.names(), cutsCells);
          case CSV -> RowWriter.csv(out, columns.names(), forSpreadsheet);
          case JSON -> RowWriter.json(out, columns.names());
        };
    @Nullable Object[] cells = new Object[columns.names().size()];
    for (long rows = 0; rows < most && items.hasNext(); rows++) {
      columns.fill(items.next(), cells);
      writer.row(cells);
    }
    writer.end();
  }

  private void write(Writing writing) {
    try {
      writing.run();
      out.flush();
    } catch (IOException failure) {
      throw new OutputException(failure);
    }
  }

  private interface Writing {
    void run() throws IOException;
  }

  /**
   * Marks a failure where it happens, as the CSV writer would pass it on looking like any other.
   */
  private static final class Checked extends BufferedOutputStream {
    Checked(OutputStream stream) {
      super(stream, BUFFER);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      try {
        super.write(bytes, offset, length);
      } catch (IOException failure) {
        throw new OutputException(failure);
      }
    }
  }
}
