package io.afterimage.benchmarks.harness;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.afterimage.benchmarks.workload.Answers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The numbers that one process printed. Of two with one name, the later counts. */
public final class Facts {
  private static final Pattern FACT =
      Pattern.compile("^([a-z_-]+)=(-?[0-9][0-9.E-]*)$", Pattern.MULTILINE);

  private final String source;
  private final ListMultimap<String, BigDecimal> values = ArrayListMultimap.create();

  Facts(String source, String output) {
    this.source = source;
    FACT.matcher(output)
        .results()
        .forEach(fact -> values.put(fact.group(1), new BigDecimal(fact.group(2))));
  }

  /** The facts of the last runs of a process that repeats its work, the latest first. */
  public List<Facts> lastRuns(int count) {
    List<Facts> runs = new ArrayList<>();
    for (int back = 0; back < count; back++) {
      Facts run = new Facts(source, "");
      for (String name : values.keySet()) {
        List<BigDecimal> latestFirst = Lists.reverse(values.get(name));
        if (back < latestFirst.size()) {
          run.values.put(name, latestFirst.get(back));
        }
      }
      runs.add(run);
    }
    return runs;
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
    return values.get("rss").stream().findFirst().map(bytes -> bytes.doubleValue() / 1e6);
  }

  /** Ends the benchmark unless the fact has this value: a wrong answer has no time. */
  public void expect(String name, long right) {
    expect(name, BigDecimal.valueOf(right), 0);
  }

  /** The same for a number, with both sides rounded to so many places. */
  public void expect(String name, BigDecimal right, int places) {
    if (!get(name)
        .setScale(places, RoundingMode.HALF_UP)
        .equals(right.setScale(places, RoundingMode.HALF_UP))) {
      throw new IllegalStateException(
          "WRONG ANSWER from "
              + source
              + ": "
              + name
              + " is "
              + get(name)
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

  /** Any number. */
  public BigDecimal get(String name) {
    if (!values.containsKey(name)) {
      throw new IllegalStateException(source + " did not print " + name + ".");
    }
    return Lists.reverse(values.get(name)).get(0);
  }
}
