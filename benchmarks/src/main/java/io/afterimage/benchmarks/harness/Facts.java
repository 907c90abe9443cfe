package io.afterimage.benchmarks.harness;

import io.afterimage.benchmarks.workload.Answers;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The numbers that one process printed. Of two with one name, the later counts. */
public final class Facts {
  private static final Pattern FACT =
      Pattern.compile("^([a-z_-]+)=(-?[0-9][0-9.E-]*)$", Pattern.MULTILINE);

  private final String source;
  private final Map<String, BigDecimal> values = new HashMap<>();

  Facts(String source, String output) {
    this.source = source;
    FACT.matcher(output)
        .results()
        .forEach(fact -> values.put(fact.group(1), new BigDecimal(fact.group(2))));
  }

  /** The time that a step took. */
  public double seconds(String step) {
    return get(step).doubleValue();
  }

  /** A whole number. */
  public long number(String name) {
    return get(name).longValueExact();
  }

  /** The peak resident memory, where the system tells. */
  public Optional<Double> peakMegabytes() {
    return Optional.ofNullable(values.get("rss")).map(bytes -> bytes.doubleValue() / 1e6);
  }

  /** Ends the benchmark unless the fact has this value: a wrong answer has no time. */
  public void expect(String name, long right) {
    if (number(name) != right) {
      throw new IllegalStateException(
          "WRONG ANSWER from "
              + source
              + ": "
              + name
              + " is "
              + number(name)
              + ", not "
              + right
              + ".");
    }
  }

  /** Expects a table of so many rows, with this total quantity. */
  public void expectTable(long rows, long quantity) {
    expect("rows", rows);
    expect("quantity", quantity);
  }

  /** Expects the whole change log to add up to the table. */
  public void expectLogToAddUp() {
    expect("log_rows", number("rows"));
    expect("log_quantity", number("quantity"));
  }

  /** Expects what the three files leave. */
  public void expectThreeFiles(Answers answers) {
    expectTable(answers.rows(), answers.quantity());
    expect("delta_images", answers.deltaImages());
    expectLogToAddUp();
  }

  private BigDecimal get(String name) {
    BigDecimal value = values.get(name);
    if (value == null) {
      throw new IllegalStateException(source + " did not print " + name + ".");
    }
    return value;
  }
}
