package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Separated values below a header. */
final class CsvFile extends TextCells {
  /** The separators that are found without an option, in order of preference. */
  private static final String SEPARATORS = ",;\t|";

  private final char separator;
  private final HeaderRow top;

  private CsvFile(TextFile text, char separator, HeaderRow top) {
    super(text);
    this.separator = separator;
    this.top = top;
  }

  /** Finds the header and the separator together. */
  static CsvFile of(TextFile text, Optional<Character> named, Wanted wanted) {
    List<CsvFile> readings = new ArrayList<>();
    RefusedException failure = null;
    for (char separator : named.map(String::valueOf).orElse(SEPARATORS).toCharArray()) {
      try (CsvRows rows = new CsvRows(text, separator, false)) {
        HeaderRow.search(rows, wanted, row -> readings.add(new CsvFile(text, separator, row)));
      } catch (RefusedException refusal) {
        // Under the wrong separator, good quoting looks broken.
        failure = failure == null ? refusal : failure;
      }
    }
    CsvFile best =
        readings.stream().reduce((one, next) -> next.top.beats(one.top) ? next : one).orElse(null);
    if (failure != null
        && (best == null || (best.top.matches() == 0 && best.top.row().size() == 1))) {
      throw failure;
    }
    if (best == null) {
      throw text.file()
          .refusal("the file is empty", "A file needs at least a header that names its columns");
    }
    best.checkHeader();
    return best;
  }

  char separator() {
    return separator;
  }

  /** Whether its start leaves an engine the chance to scan it. */
  boolean isPlain() {
    return !file().isGzip()
        && text().charset().equals(StandardCharsets.UTF_8)
        && header().line() == 1
        && !isPadded()
        && SEPARATORS.indexOf(separator) >= 0;
  }

  @Override
  Header header() {
    return top.header();
  }

  @Override
  CellRows rows() {
    return new CsvRows(text(), separator, isPadded()).below(header());
  }

  @Override
  String headerAdvice() {
    return "Start the file with a header that names the fields, or name its separator with --separator";
  }

  @Override
  boolean pointIsCustom() {
    return separator == ',';
  }

  /** Whether a space follows each separator, so that spaces are layout and not content. */
  private boolean isPadded() {
    CellRow row = top.row();
    return row.size() > 1
        && IntStream.range(1, row.size()).allMatch(column -> row.cell(column).startsWith(" "));
  }

  private void checkHeader() {
    String place = place(header().line());
    for (String cell : header().cells()) {
      if (cell.indexOf(0) >= 0) {
        throw new Misfit(
                "the header holds NUL bytes, so this is not text in " + text().charset().name(),
                "Save the file as CSV in UTF-8, or name its encoding, such as --encoding UTF-16LE")
            .at(place, ErrorCode.BAD_FILE);
      }
      checkBytes(cell, place);
    }
  }
}
