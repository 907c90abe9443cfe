package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.store.FileInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** One sheet of an Excel workbook, below its header. */
final class SheetFile extends CellFile {
  /** The reader holds a workbook's shared texts, at up to three times their size in the file. */
  private static final int HEAP_SHARES = 4;

  private final InputFile file;
  private final int index;
  private final String name;
  private final HeaderRow top;
  private final Predicate<String> ignored;

  private SheetFile(InputFile file, Sheet sheet, HeaderRow top, FileInput input) {
    this.file = file;
    this.index = sheet.getIndex();
    this.name = sheet.getName();
    this.top = top;
    this.ignored = Headings.ignoredBy(input);
  }

  /** The sheet that was named, or else the one visible sheet whose header fits. */
  static SheetFile of(InputFile file, FileInput input, Wanted wanted) {
    checkArchive(file);
    List<SheetFile> filled = new ArrayList<>();
    for (Sheet sheet : sheets(file, input.sheet())) {
      List<HeaderRow> found = new ArrayList<>();
      try (SheetRows rows = new SheetRows(file, sheet.getIndex())) {
        HeaderRow.search(rows, wanted, found::add);
      }
      found.stream()
          .reduce((one, next) -> next.beats(one) ? next : one)
          .ifPresent(top -> filled.add(new SheetFile(file, sheet, top, input)));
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

  private static List<Sheet> sheets(InputFile file, Optional<String> named) {
    List<Sheet> all;
    try (ReadableWorkbook workbook = SheetRows.open(file)) {
      all = workbook.getSheets().toList();
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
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
                file.refusal(
                    "there is no sheet "
                        + Misfit.quoted(wanted)
                        + " among "
                        + Columns.listed(
                            all.stream().map(sheet -> Misfit.quoted(sheet.getName())).toList()),
                    "Name one of those with --sheet"));
  }

  /** Unpacks every part once, as the sizes that an archive states need not be true. */
  private static void checkArchive(InputFile file) {
    Expansion expansion = new Expansion(file.size());
    long room = Runtime.getRuntime().maxMemory() / HEAP_SHARES;
    try (ZipFile archive = new ZipFile(file.path().toFile())) {
      for (ZipEntry part : Collections.list(archive.entries())) {
        CRC32 sum = new CRC32();
        long size;
        try (InputStream bytes = new CheckedInputStream(archive.getInputStream(part), sum)) {
          size = expansion.watch(bytes).transferTo(OutputStream.nullOutputStream());
        }
        if (sum.getValue() != part.getCrc()) {
          throw new ZipException(part.getName() + " is damaged");
        }
        if (size > room && part.getName().endsWith("sharedStrings.xml")) {
          throw file.refusal(
              "its different texts take " + size / 1_000_000 + " MB, over a quarter of the heap",
              "Save the sheet as CSV, or give Java more heap with -Xmx");
        }
      }
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  @Override
  public String place(long position) {
    return file.name() + ", sheet " + Misfit.shown(name) + ", row " + position;
  }

  @Override
  InputFile file() {
    return file;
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
    SheetRows rows = new SheetRows(file, index);
    return new CellRows() {
      @Override
      public @Nullable CellRow next() {
        CellRow row = rows.next();
        while (row != null && row.position() <= header().line()) {
          row = rows.next();
        }
        return row == null ? null : asWideAsHeader(row);
      }

      @Override
      public long bytesRead() {
        return rows.bytesRead();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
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
