package io.afterimage.benchmarks.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The columns of the files, as DuckDB's SQL spells them. */
public final class Columns {
  private static final List<String> TYPED =
      List.of(
          "orderkey bigint",
          "linenumber int",
          "partkey bigint",
          "suppkey bigint",
          "quantity int",
          "extendedprice decimal(15,2)",
          "discount decimal(15,2)",
          "tax decimal(15,2)",
          "returnflag text",
          "linestatus text",
          "shipdate date",
          "commitdate date",
          "receiptdate date",
          "shipinstruct text",
          "shipmode text",
          "note text");

  /** For {@code CREATE TABLE}. */
  public static final String DEFINITIONS = String.join(", ", TYPED);

  /** In the order of the files; the first two are the key. */
  public static final List<String> NAMES =
      TYPED.stream().map(column -> column.substring(0, column.indexOf(' '))).toList();

  private Columns() {}

  /** A table expression that reads the file base, delta or tiny of a workload. */
  public static String readCsv(Path workload, String file) {
    String columns =
        TYPED.stream()
            .map(column -> "'" + column.replace(" ", "': '") + "'")
            .collect(Collectors.joining(", "));
    return "read_csv("
        + literal(workload.resolve(file + ".csv"))
        + ", header = true, auto_detect = false, columns = {"
        + columns
        + (file.equals("base") ? "" : ", 'recordmode': 'text'")
        + "})";
  }

  /** A path as a SQL string. */
  public static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }
}
