package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.store.FileInput;
import io.afterimage.store.FixedLayout;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lines that a layout cuts into cells. The layout names the columns, so a header is optional. */
final class FixedFile extends TextCells {
  private static final Pattern RULE = Pattern.compile("[-=+| ]+");

  private final List<FixedLayout.Column> columns;
  private final Header header;

  FixedFile(TextFile text, FileInput input) {
    super(text);
    this.columns =
        input
            .layout()
            .orElseThrow(
                () ->
                    text.file()
                        .refusal(
                            "a fixed-width file does not say where its columns stand",
                            "Name them with --layout, as in --layout id:6,name:20"))
            .columns();
    List<String> headings = columns.stream().map(FixedLayout.Column::heading).toList();
    this.header = new Header(lastLineOfHeader(), headings);
  }

  @Override
  Header header() {
    return header;
  }

  @Override
  String headingPlace(int column) {
    return file().name() + ", --layout";
  }

  @Override
  String headerAdvice() {
    return "Name the fields in the layout";
  }

  @Override
  CellRows rows() {
    CsvRows lines = CsvRows.wholeLines(text());
    return new CellRows() {
      @Override
      public @Nullable CellRow next() {
        CellRow line = lines.next();
        while (line != null && line.position() <= header.line()) {
          line = lines.next();
        }
        return line == null ? null : checked(line);
      }

      @Override
      public long bytesRead() {
        return lines.bytesRead();
      }

      @Override
      public void close() {
        lines.close();
      }
    };
  }

  /** The line that repeats the layout's headings, or the rule below it; 0 if there is none. */
  private long lastLineOfHeader() {
    try (CsvRows lines = CsvRows.wholeLines(text())) {
      CellRow line = lines.next();
      for (int i = 0; i <= HeaderRow.MOST_TITLE_ROWS && line != null; i++) {
        CellRow next = lines.next();
        if (isHeader(cut(line.cell(0)))) {
          return (next != null && RULE.matcher(next.cell(0)).matches() ? next : line).position();
        }
        line = next;
      }
      return 0;
    }
  }

  private boolean isHeader(String[] cells) {
    int matches = 0;
    for (int i = 0; i < cells.length; i++) {
      matches +=
          FieldNames.fold(cells[i]).equals(FieldNames.fold(columns.get(i).heading())) ? 1 : 0;
    }
    // Narrow columns have no room for their whole heading.
    return matches >= Math.min(2, cells.length);
  }

  private CellRow checked(CellRow row) {
    String line = row.cell(0);
    int width = columns.get(columns.size() - 1).last();
    String rest = line.length() <= width ? "" : part(line, isNarrow(line), width, line.length());
    if (row.size() > 1 || !rest.isBlank() || line.indexOf('\t') >= 0) {
      String place = place(row.position());
      checkBytes(line, place);
      throw (line.indexOf('\t') >= 0
              ? new Misfit("the line holds a tab, which has no fixed width", "Replace it by spaces")
              : new Misfit(
                  Misfit.quoted(rest)
                      + " stands after position "
                      + width
                      + ", where the layout ends",
                  "Check the widths and the encoding, or add a column and skip it with --ignore"))
          .at(place, ErrorCode.BAD_RECORD);
    }
    return new CellRow(row.position(), cut(line));
  }

  private String[] cut(String line) {
    boolean narrow = isNarrow(line);
    String[] cells = new String[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = part(line, narrow, columns.get(i).first() - 1, columns.get(i).last());
    }
    return cells;
  }

  private static boolean isNarrow(String line) {
    return line.codePointCount(0, line.length()) == line.length();
  }

  /** Editors drop the spaces at the end of a line, so it may end early. */
  private static String part(String line, boolean narrow, int from, int to) {
    return FieldRule.trim(line.substring(index(line, narrow, from), index(line, narrow, to)));
  }

  private static int index(String line, boolean narrow, int characters) {
    return narrow
        ? Math.min(characters, line.length())
        : line.offsetByCodePoints(0, Math.min(characters, line.codePointCount(0, line.length())));
  }
}
