package io.afterimage.benchmarks.harness;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** One job's part of the report: its times, its memory, any further tables, and its targets. */
public final class Section {
  private final String heading;
  private final Measures times = Measures.seconds("Seconds");
  private final Measures memory = Measures.megabytes("Peak RSS, MB");
  private final List<Measures> tables = new ArrayList<>(List.of(times, memory));
  private final List<String> targets = new ArrayList<>();
  private final StringBuilder notes = new StringBuilder();

  /** An empty section about so many rows. */
  public Section(String title, long rows) {
    heading = String.format(Locale.ROOT, "## %s, %,d rows\n\n", title, rows);
  }

  /** Runs a step in a fresh process, and notes its time and memory. */
  public Facts measure(String row, String column, Trial trial, String step) throws IOException {
    Facts facts = trial.run(step);
    times.add(row, column, facts.seconds(step));
    facts.peakMegabytes().ifPresent(peak -> memory.add(row, column, peak));
    return facts;
  }

  /** The table of times. */
  public Measures times() {
    return times;
  }

  /** The table of peak memory. */
  public Measures memory() {
    return memory;
  }

  /** Adds a table, and returns it. */
  public Measures add(Measures table) {
    tables.add(table);
    return table;
  }

  /** Adds a paragraph below the tables. */
  public void note(String text) {
    notes.append(text).append("\n\n");
  }

  /** A target that a ratio must reach. A ratio of NaN was not measured. */
  public void atLeast(String target, double bound, double ratio) {
    target(target, "at least", bound, ratio, ratio >= bound);
  }

  /** A target that a ratio must not pass. */
  public void atMost(String target, double bound, double ratio) {
    target(target, "at most", bound, ratio, ratio <= bound);
  }

  private void target(String target, String side, double bound, double ratio, boolean met) {
    String outcome =
        Double.isNaN(ratio)
            ? " | not measured"
            : String.format(Locale.ROOT, "%.2f | %s", ratio, met ? "yes" : "**no**");
    targets.add(
        "| "
            + target
            + " | "
            + side
            + " "
            + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString()
            + " | "
            + outcome
            + " |\n");
  }

  /** The whole section. */
  public String markdown() {
    return heading
        + tables.stream().map(Measures::markdown).collect(Collectors.joining())
        + notes
        + (targets.isEmpty()
            ? ""
            : "| Target | Ratio | Measured | Met |\n|---|---|--:|---|\n"
                + String.join("", targets)
                + "\n");
  }
}
