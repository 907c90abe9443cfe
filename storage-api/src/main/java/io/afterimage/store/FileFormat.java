package io.afterimage.store;

import io.afterimage.model.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of file that can be loaded. Those that are text may be compressed with gzip. */
public enum FileFormat {
  /** Separated values below a header. */
  CSV("csv"),
  /** The same, with tabs. */
  TSV("tsv", "tab"),
  /** Lines cut by a {@link FixedLayout}. */
  FIXED_WIDTH("fixed", "fwf"),
  /** One sheet of an Excel workbook. */
  EXCEL("xlsx", "xlsm"),
  /** An array of objects, alone or inside an object. */
  JSON("json"),
  /** One object after another. */
  JSON_LINES("jsonl", "ndjson"),
  /** Elements of one name, whose attributes and children are the columns. */
  XML("xml"),
  /** Needs the DuckDB engine on the class path, whatever the warehouse runs on. */
  PARQUET("parquet");

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> endings;

  FileFormat(String... endings) {
    this.endings = List.of(endings);
  }

  /** Its name in {@code --input-format}. */
  public String spelling() {
    return endings.get(0);
  }

  /** The format with this name or file ending, in any letter case. */
  public static Optional<FileFormat> named(String name) {
    return Stream.of(values())
        .filter(format -> format.endings.contains(Names.fold(name)))
        .findFirst();
  }

  /** The format that a file's name shows, as in {@code orders.jsonl.gz}. */
  public static Optional<FileFormat> ofFile(String fileName) {
    String name = Names.fold(fileName).replaceFirst("\\.gz$", "");
    int point = name.lastIndexOf('.');
    return point < 0 ? Optional.empty() : named(name.substring(point + 1));
  }
}
