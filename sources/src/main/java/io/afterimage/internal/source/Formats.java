package io.afterimage.internal.source;

import io.afterimage.store.FileFormat;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import java.util.Optional;

/** Picks the reader of a file. */
final class Formats {
  private static final String OLD_OFFICE = "d0cf11e0a1b11ae1";
  private static final String ZIP = "504b0304";
  private static final String PARQUET = "5041523115";

  private Formats() {}

  static FileFormat of(NamedFile named, FileInput input) {
    return input
        .format()
        .or(() -> input.layout().map(layout -> FileFormat.FIXED_WIDTH))
        .or(() -> FileFormat.ofFile(named.name()))
        .or(() -> FileFormat.ofFile(named.path().toString()))
        .orElse(FileFormat.CSV);
  }

  /** Whether a heading such as a.b names a part of a. */
  static boolean isNested(FileFormat format) {
    return isTree(format) || format == FileFormat.PARQUET;
  }

  private static boolean isTree(FileFormat format) {
    return format == FileFormat.JSON || format == FileFormat.JSON_LINES || format == FileFormat.XML;
  }

  static CellFile open(NamedFile named, FileInput input, Wanted wanted) {
    InputFile file = InputFile.of(named);
    FileFormat format = of(named, input);
    checkStart(file, format);
    checkOptions(file, input, format);
    return switch (format) {
      case CSV -> CsvFile.of(text(file, input), input.separator(), wanted);
      case TSV ->
          CsvFile.of(text(file, input), input.separator().or(() -> Optional.of('\t')), wanted);
      case FIXED_WIDTH -> new FixedFile(text(file, input), input);
      case EXCEL -> SheetFile.of(file, input, wanted);
      case JSON -> JsonTree.file(text(file, input), false, input, wanted);
      case JSON_LINES -> JsonTree.file(text(file, input), true, input, wanted);
      case XML -> XmlTree.file(text(file, input), input, wanted);
      case PARQUET -> new ParquetFile(file, Headings.ignoredBy(input, format));
    };
  }

  private static TextFile text(InputFile file, FileInput input) {
    return TextFile.of(file, input.encoding());
  }

  /** A parser would refuse these too, but could not say what the file is instead. */
  private static void checkStart(InputFile file, FileFormat format) {
    if (file.start().equals(OLD_OFFICE)) {
      throw file.refusal(
          "this is an old .xls workbook, or one with a password",
          "Save it as .xlsx with no password, or as CSV");
    }
    if (file.start().startsWith(ZIP) != (format == FileFormat.EXCEL)
        || (file.start().startsWith(PARQUET) && format != FileFormat.PARQUET)
        || (file.isGzip() && format == FileFormat.PARQUET)) {
      throw file.refusal(
          "the file is read as " + format.spelling() + ", but is " + looks(file),
          "Name its format with --input-format, unpack it, or save it as .xlsx or CSV");
    }
  }

  private static String looks(InputFile file) {
    if (file.start().startsWith(ZIP)) {
      return "a workbook or a zip archive";
    }
    if (file.start().startsWith(PARQUET)) {
      return "Parquet";
    }
    return file.isGzip() ? "compressed with gzip" : file.size() == 0 ? "empty" : "no workbook";
  }

  /** An option that chose nothing would leave its user believing that it had. */
  private static void checkOptions(InputFile file, FileInput input, FileFormat format) {
    boolean separated = format == FileFormat.CSV || format == FileFormat.TSV;
    check(file, format, "--separator", input.separator().isEmpty() || separated);
    check(file, format, "--sheet", input.sheet().isEmpty() || format == FileFormat.EXCEL);
    check(file, format, "--records", input.records().isEmpty() || isTree(format));
    check(file, format, "--layout", input.layout().isEmpty() || format == FileFormat.FIXED_WIDTH);
  }

  private static void check(InputFile file, FileFormat format, String option, boolean applies) {
    if (!applies) {
      throw file.refusal(
          option + " does not apply to a file that is read as " + format.spelling(),
          "Leave it out, or name the file's format with --input-format");
    }
  }
}
