package io.afterimage.benchmarks.workload;

import io.afterimage.store.FileInput;
import io.afterimage.store.FixedLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The forms in which the job {@code formats} loads the same line items. */
public enum FormatSample {
  CSV("CSV, clean", "items.csv"),
  SAVED("CSV with `;`, decimal commas and `31.01.1996`", "saved.csv"),
  TSV("TSV, clean", "items.tsv"),
  GZIP("CSV in gzip", "items.csv.gz"),
  FIXED("Fixed width", "items.txt"),
  EXCEL("Excel", "items.xlsx"),
  JSON("JSON", "items.json"),
  LINES("JSON Lines", "items.jsonl"),
  XML("XML", "items.xml"),
  PARQUET("Parquet", "items.parquet");

  /** The start of the name of each step that loads a sample. */
  public static final String STEP = "format-";

  static final List<Integer> WIDTHS =
      List.of(9, 2, 8, 7, 3, 10, 5, 5, 1, 1, 10, 10, 10, 25, 10, 60);

  private final String title;
  private final String file;

  FormatSample(String title, String file) {
    this.title = title;
    this.file = file;
  }

  /** The sample that a step loads. */
  public static FormatSample ofStep(String step) {
    return valueOf(step.substring(STEP.length()).toUpperCase(Locale.ROOT));
  }

  /** The step that loads it. */
  public String step() {
    return STEP + name().toLowerCase(Locale.ROOT);
  }

  /** What the report calls it. */
  public String title() {
    return title;
  }

  /** Its file. */
  public Path in(Path folder) {
    return folder.resolve(file);
  }

  /** How the library reads it. */
  public FileInput input(Path folder) {
    FileInput input = FileInput.of(in(folder));
    return this == FIXED ? input.layout(FixedLayout.parse(layout())) : input;
  }

  /** How the command line reads it. */
  public List<String> arguments(Path folder) {
    String path = in(folder).toString();
    return this == FIXED ? List.of(path, "--layout", layout()) : List.of(path);
  }

  private static String layout() {
    return IntStream.range(0, WIDTHS.size())
        .mapToObj(i -> Columns.NAMES.get(i) + ":" + WIDTHS.get(i))
        .collect(Collectors.joining(","));
  }
}
