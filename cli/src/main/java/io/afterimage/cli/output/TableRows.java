package io.afterimage.cli.output;

import io.afterimage.export.Cells;
import io.afterimage.export.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Aligned columns. The first rows set the widths; later ones stream, and may stick out. */
final class TableRows implements RowWriter {
  private static final int MEASURED_ROWS = 200;
  private static final int MEASURED_CHARACTERS = 4 << 20;
  private static final int LONGEST_CELL = 60;
  private static final String GAP = "  ";

  private final Writer out;
  private final String[] header;
  private final boolean cutsCells;
  private final int[] widths;
  private final boolean[] numeric;
  private final List<String[]> held = new ArrayList<>();
  private long characters;
  private boolean started;
  private boolean cellWasCut;

  TableRows(Writer out, List<String> columns, boolean cutsCells) {
    this.out = out;
    this.header = columns.toArray(String[]::new);
    this.cutsCells = cutsCells;
    this.widths = columns.stream().mapToInt(TableRows::width).toArray();
    this.numeric = new boolean[header.length];
  }

  @Override
  public void row(@Nullable Object[] cells) throws IOException {
    String[] line = new String[header.length];
    for (int i = 0; i < line.length; i++) {
      line[i] = Controls.oneLine(cut(Objects.requireNonNullElse(Cells.text(cells[i]), "")));
      characters += line[i].length();
      numeric[i] |= cells[i] instanceof Number;
    }
    held.add(line);
    if (started || held.size() == MEASURED_ROWS || characters > MEASURED_CHARACTERS) {
      release();
    }
  }

  @Override
  public void end() throws IOException {
    release();
    if (cellWasCut) {
      out.write("Values that end in … are cut short; --format csv prints them whole.\n");
    }
  }

  private void release() throws IOException {
    if (!started) {
      started = true;
      for (String[] line : held) {
        Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(width(line[i]), 2 * LONGEST_CELL)));
      }
      print(header);
      print(Arrays.stream(widths).mapToObj("-"::repeat).toArray(String[]::new));
    }
    for (String[] line : held) {
      print(line);
    }
    held.clear();
  }

  private void print(String[] cells) throws IOException {
    int owed = 0; // padding is written only before text, so that no line ends in it
    for (int i = 0; i < cells.length; i++) {
      int padding = Math.max(0, widths[i] - width(cells[i]));
      if (!cells[i].isEmpty()) {
        out.write(" ".repeat(owed + (numeric[i] ? padding : 0)));
        out.write(cells[i]);
        owed = numeric[i] ? -padding : 0;
      }
      owed += padding + GAP.length();
    }
    out.write('\n');
  }

  private String cut(String text) {
    if (!cutsCells || text.codePointCount(0, text.length()) <= LONGEST_CELL) {
      return text;
    }
    cellWasCut = true;
    return text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL - 1)) + "…";
  }

  /** Columns on a terminal, where a Chinese character takes two and a combining accent none. */
  private static int width(String text) {
    return text.codePoints().map(c -> c < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(c))).sum();
  }
}
