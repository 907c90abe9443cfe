package io.afterimage.benchmarks.harness;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A table whose cells each hold the runs of one measurement. Rows and columns keep the order of
 * their first use.
 */
public final class Measures {
  private final String title;
  private final boolean times;
  private final Set<String> columns = new LinkedHashSet<>();
  private final Map<String, Map<String, DoubleSummaryStatistics>> rows = new LinkedHashMap<>();

  private Measures(String title, boolean times) {
    this.title = title;
    this.times = times;
  }

  /** Times, of which the best counts. */
  public static Measures seconds(String title) {
    return new Measures(title, true);
  }

  /** Sizes, of which the largest counts. */
  public static Measures megabytes(String title) {
    return new Measures(title, false);
  }

  /** Adds one run to a cell. */
  public void add(String row, String column, double value) {
    columns.add(column);
    rows.computeIfAbsent(row, unused -> new HashMap<>())
        .computeIfAbsent(column, unused -> new DoubleSummaryStatistics())
        .accept(value);
  }

  /** What counts of a cell; NaN if it was not measured. */
  public double get(String row, String column) {
    return cell(row, column).map(runs -> times ? runs.getMin() : runs.getMax()).orElse(Double.NaN);
  }

  /** The largest run in a column; NaN if it was not measured. */
  public double largest(String column) {
    return rows.keySet().stream()
        .flatMap(row -> cell(row, column).stream())
        .mapToDouble(DoubleSummaryStatistics::getMax)
        .max()
        .orElse(Double.NaN);
  }

  /** The table and an empty line, or nothing if nothing was measured. */
  public String markdown() {
    if (rows.isEmpty()) {
      return "";
    }
    StringBuilder table =
        new StringBuilder("| " + title + " | " + String.join(" | ", columns) + " |\n");
    table.append("|---|").append("--:|".repeat(columns.size())).append('\n');
    for (String row : rows.keySet()) {
      table.append("| ").append(row).append(" |");
      columns.forEach(
          column ->
              table.append(' ').append(cell(row, column).map(this::text).orElse("")).append(" |"));
      table.append('\n');
    }
    return table.append('\n').toString();
  }

  private Optional<DoubleSummaryStatistics> cell(String row, String column) {
    return Optional.ofNullable(rows.getOrDefault(row, Map.of()).get(column));
  }

  private String text(DoubleSummaryStatistics runs) {
    if (!times) {
      return String.format(Locale.ROOT, "%,.0f", runs.getMax());
    }
    String best = String.format(Locale.ROOT, "%.2f", runs.getMin());
    return runs.getCount() == 1
        ? best
        : best
            + String.format(Locale.ROOT, " (+%.0f%%)", 100 * (runs.getMax() / runs.getMin() - 1));
  }
}
