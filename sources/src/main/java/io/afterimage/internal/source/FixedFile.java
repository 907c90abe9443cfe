package io.afterimage.internal.source;

import io.afterimage.store.FileInput;
import io.afterimage.store.FixedLayout;
import java.util.List;
import java.util.regex.Pattern;

/** Lines that a layout cuts into cells. The layout names the columns, so a header is optional. */
final class FixedFile extends TextCells {
  private static final Pattern RULE = Pattern.compile("[-=+| ]+");

  private final FixedLayout layout;
  private final Header header;

  FixedFile(TextFile text, FileInput input) {
    super(text);
    this.layout =
        input
            .layout()
            .orElseThrow(
                () ->
                    text.file()
                        .refusal(
                            "a fixed-width file does not say where its columns stand",
                            "Name them with --layout, as in --layout id:6,name:20"));
    List<String> headings = layout.columns().stream().map(FixedLayout.Column::heading).toList();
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
    return new RowsBelow(
        header, CsvRows.wholeLines(text()), new FixedLines(text(), layout)::checked);
  }

  /** The line that repeats the layout's headings, or the rule below it; 0 if there is none. */
  private long lastLineOfHeader() {
    try (CsvRows lines = CsvRows.wholeLines(text())) {
      CellRow line = lines.next();
      for (int i = 0; i <= HeaderRow.MOST_TITLE_ROWS && line != null; i++) {
        CellRow next = lines.next();
        if (isHeader(new FixedLines(text(), layout).cut(line.cell(0)))) {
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
          FieldNames.fold(cells[i]).equals(FieldNames.fold(layout.columns().get(i).heading()))
              ? 1
              : 0;
    }
    // Narrow columns have no room for their whole heading.
    return matches >= Math.min(2, cells.length);
  }
}
