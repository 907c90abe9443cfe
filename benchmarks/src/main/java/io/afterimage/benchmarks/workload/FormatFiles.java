package io.afterimage.benchmarks.workload;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** The first line items of a workload, written as each {@link FormatSample}. */
public record FormatFiles(Path folder, long rows, long quantity) {
  private static final int FLUSH_ROWS = 1_000;
  private static final String AS_LINES = "format csv, header false, quote '', delimiter '\t'";

  /** Writes the files unless the workload has them. */
  public static FormatFiles of(Path workload, long rows) throws IOException, SQLException {
    Path folder = workload.resolve("formats-" + rows);
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = db.createStatement()) {
      // Fixed width cannot keep the spaces at the ends of a note.
      sql.execute(
          "CREATE TABLE items AS SELECT * REPLACE (trim(note) AS note) FROM "
              + Columns.readCsv(workload, "base")
              + " LIMIT "
              + rows);
      if (!Files.exists(folder)) {
        Path draft = Files.createTempDirectory(workload, "formats");
        for (FormatSample sample : FormatSample.values()) {
          write(sql, sample, sample.in(draft));
        }
        Files.move(draft, folder);
      }
      try (ResultSet totals = sql.executeQuery("SELECT count(*), sum(quantity) FROM items")) {
        totals.next();
        return new FormatFiles(folder, totals.getLong(1), totals.getLong(2));
      }
    }
  }

  private static void write(Statement sql, FormatSample sample, Path file)
      throws IOException, SQLException {
    switch (sample) {
      case CSV, GZIP -> copy(sql, "FROM items", file, "format csv");
      case TSV -> copy(sql, "FROM items", file, "format csv, delimiter '\t'");
      case SAVED ->
          copy(
              sql,
              "SELECT * REPLACE ("
                  + List.of("extendedprice", "discount", "tax").stream()
                      .map(name -> "replace(" + name + "::text, '.', ',') AS " + name)
                      .collect(Collectors.joining(", "))
                  + ") FROM items",
              file,
              "format csv, delimiter ';', dateformat '%d.%m.%Y'");
      case FIXED ->
          copy(
              sql,
              "SELECT "
                  + joined(i -> "rpad(" + text(i) + ", " + FormatSample.WIDTHS.get(i) + ", ' ')")
                  + " FROM items",
              file,
              AS_LINES);
      case XML ->
          copy(
              sql,
              "SELECT '<items>' UNION ALL SELECT '<item>' || "
                  + joined(
                      i -> "'<%1$s>' || %2$s || '</%1$s>'".formatted(Columns.NAMES.get(i), text(i)))
                  + " || '</item>' FROM items UNION ALL SELECT '</items>'",
              file,
              AS_LINES);
      case JSON -> copy(sql, "FROM items", file, "format json, array true");
      case LINES -> copy(sql, "FROM items", file, "format json");
      case PARQUET -> copy(sql, "FROM items", file, "format parquet");
      case EXCEL -> workbook(sql, file);
    }
  }

  private static void copy(Statement sql, String query, Path file, String options)
      throws SQLException {
    sql.execute("COPY (" + query + ") TO " + Columns.literal(file) + " (" + options + ")");
  }

  private static String text(int column) {
    return Columns.NAMES.get(column) + "::text";
  }

  private static String joined(IntFunction<String> cell) {
    return IntStream.range(0, Columns.NAMES.size())
        .mapToObj(cell)
        .collect(Collectors.joining(" || "));
  }

  /** With shared texts and date cells, as Excel saves it. */
  private static void workbook(Statement sql, Path file) throws IOException, SQLException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
        Workbook workbook = new Workbook(out, "Benchmarks", null);
        ResultSet items = sql.executeQuery("FROM items")) {
      Worksheet sheet = workbook.newWorksheet("Items");
      int width = Columns.NAMES.size();
      IntStream.range(0, width).forEach(i -> sheet.value(0, i, Columns.NAMES.get(i)));
      for (int row = 1; items.next(); row++) {
        for (int column = 0; column < width; column++) {
          Object value = items.getObject(column + 1);
          if (value instanceof Number number) {
            sheet.value(row, column, number);
          } else if (value instanceof LocalDate day) {
            sheet.value(row, column, day);
            sheet.style(row, column).format("yyyy-mm-dd").set();
          } else {
            sheet.value(row, column, (String) value);
          }
        }
        if (row % FLUSH_ROWS == 0) {
          sheet.flush();
        }
      }
    }
  }
}
