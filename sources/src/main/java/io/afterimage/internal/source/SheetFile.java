package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.store.FileFormat;
import io.afterimage.store.FileInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** One sheet of an Excel workbook, below its header. */
final class SheetFile extends CellFile {
  private final Workbook workbook;
  private final int index;
  private final String name;
  private final HeaderRow top;
  private final Predicate<String> ignored;

  private SheetFile(Workbook workbook, Sheet sheet, HeaderRow top, FileInput input) {
    this.workbook = workbook;
    this.index = sheet.getIndex();
    this.name = sheet.getName();
    this.top = top;
    this.ignored = Headings.ignoredBy(input, FileFormat.EXCEL);
  }

  /** The sheet that was named, or else the one visible sheet whose header fits. */
  static SheetFile of(InputFile file, FileInput input, Wanted wanted) {
    Workbook workbook = Workbook.of(file);
    List<SheetFile> filled = new ArrayList<>();
    for (Sheet sheet : sheets(workbook, input.sheet())) {
      List<HeaderRow> found = new ArrayList<>();
      try (SheetRows rows = new SheetRows(workbook, sheet.getIndex())) {
        HeaderRow.search(rows, wanted, found::add);
      }
      found.stream()
          .reduce((one, next) -> next.beats(one) ? next : one)
          .ifPresent(top -> filled.add(new SheetFile(workbook, sheet, top, input)));
    }
    if (filled.isEmpty()) {
      throw file.refusal(
          "the sheet is empty", "A sheet needs at least a header that names its columns");
    }
    long most = filled.stream().mapToLong(sheet -> sheet.top.matches()).max().orElseThrow();
    List<SheetFile> fitting =
        filled.stream().filter(sheet -> most == 0 || sheet.top.matches() * 2 > most).toList();
    if (fitting.size() > 1) {
      throw file.refusal(
          "records could stand on each of the sheets "
              + Columns.listed(fitting.stream().map(sheet -> Misfit.quoted(sheet.name)).toList()),
          "Name one with --sheet");
    }
    return fitting.get(0);
  }

  private static List<Sheet> sheets(Workbook workbook, Optional<String> named) {
    List<Sheet> all = workbook.sheets();
    if (named.isEmpty()) {
      return all.stream()
          .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
          .toList();
    }
    String wanted = named.get().strip();
    return all.stream()
        .filter(sheet -> sheet.getName().strip().equalsIgnoreCase(wanted))
        .findFirst()
        .or(
            () ->
                all.stream().filter(sheet -> wanted.equals("" + (sheet.getIndex() + 1))).findAny())
        .map(List::of)
        .orElseThrow(
            () ->
                workbook
                    .file()
                    .refusal(
                        "there is no sheet "
                            + Misfit.quoted(wanted)
                            + " among "
                            + Columns.listed(
                                all.stream().map(sheet -> Misfit.quoted(sheet.getName())).toList()),
                        "Name one of those with --sheet"));
  }

  @Override
  public String place(long position) {
    return file().name() + ", sheet " + Misfit.shown(name) + ", row " + position;
  }

  @Override
  InputFile file() {
    return workbook.file();
  }

  @Override
  Header header() {
    return top.header();
  }

  @Override
  String headerAdvice() {
    return "Start the sheet with a header that names the fields, or name another with --sheet";
  }

  @Override
  CellRows rows() {
    return new RowsBelow(header(), new SheetRows(workbook, index), this::asWideAsHeader);
  }

  private CellRow asWideAsHeader(CellRow row) {
    int width = header().cells().size();
    for (int column = width; column < row.size(); column++) {
      String heading = Header.unnamed(column);
      if (!row.cell(column).isBlank() && !ignored.test(heading)) {
        throw Columns.unnamed(row.cell(column), heading)
            .at(place(row.position()), ErrorCode.BAD_RECORD);
      }
    }
    return row.resized(width);
  }
}
