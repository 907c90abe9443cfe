package io.afterimage.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** A folder with the three files, and what loading them must give. */
public record Workload(Path folder, Answers answers) {
  /** About as many line items as TPC-H has. */
  public static final long ROWS_AT_SCALE_ONE = 6_000_000;

  /** The files without their extension, in the order of loading. */
  public static final List<String> FILES = List.of("base", "delta", "tiny");

  /**
   * Generates the files unless the folder has them. Working out the answers leaves them in the page
   * cache.
   */
  public static Workload in(Path folder, double scale) throws IOException, SQLException {
    if (!Files.exists(folder.resolve("base.csv"))) {
      System.err.println("Generating " + folder);
      LineItemFiles.write(scale, folder);
    }
    Answers answers = Answers.of(folder);
    if (!answers.fit(scale)) {
      throw new IllegalStateException(
          folder
              + " does not hold the workload of scale "
              + scale
              + ": its files give "
              + answers
              + ". Name its scale with --scale, or another folder with --dir.");
    }
    return new Workload(folder, answers);
  }
}
