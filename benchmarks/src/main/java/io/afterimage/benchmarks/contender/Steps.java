package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.harness.PeakMemory;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The body of a measured process. Its arguments are {@code WORKLOAD STORE STEP...}, and after each
 * {@code --} the same again. It prints facts as {@code name=number}, among them each step's
 * seconds.
 */
final class Steps {
  private static final Duration REPEAT_FOR = Duration.ofSeconds(1);

  private Steps() {}

  /** The work of one step. Whatever made it is not timed. */
  interface Timed {
    void run() throws Exception;
  }

  /** Knows its steps by name. */
  interface Contestant {
    Timed prepare(String step, Path workload, Path store) throws Exception;
  }

  static void run(String[] arguments, Contestant contestant) throws Exception {
    Iterator<String> words = List.of(arguments).iterator();
    while (words.hasNext()) {
      Path workload = Path.of(words.next());
      Path store = Path.of(words.next());
      while (words.hasNext()) {
        String step = words.next();
        if (step.equals("--")) {
          break;
        }
        time(step, contestant.prepare(step, workload, store));
      }
    }
    PeakMemory.of(ProcessHandle.current()).ifPresent(bytes -> fact("rss", bytes));
  }

  /** Prints the seconds that work takes. */
  static void time(String name, Timed work) throws Exception {
    fact(name, seconds(work));
  }

  /** Repeats work to warm it up, and then prints its median seconds. */
  static void median(String name, Timed work) throws Exception {
    repeat(work, 2);
    List<Double> times = repeat(work, 11).stream().sorted().toList();
    fact(name, times.get(times.size() / 2));
  }

  private static List<Double> repeat(Timed work, int atLeast) throws Exception {
    List<Double> times = new ArrayList<>();
    long end = System.nanoTime() + REPEAT_FOR.toNanos();
    while (times.size() < atLeast || System.nanoTime() < end) {
      times.add(seconds(work));
    }
    return times;
  }

  private static double seconds(Timed work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static void fact(String name, Number value) {
    System.out.println(name + "=" + value);
  }

  /** Prints the one row of a query, each column as the fact of its name. */
  static void facts(Statement sql, String query) throws SQLException {
    try (ResultSet row = sql.executeQuery(query)) {
      row.next();
      for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
        fact(row.getMetaData().getColumnLabel(i), row.getLong(i));
      }
    }
  }

  /** Unpacks and loads DuckDB's native library, which no contender is charged for. */
  static void loadDuckDb() throws SQLException {
    DriverManager.getConnection("jdbc:duckdb:").close();
  }

  static IllegalArgumentException unknown(String step) {
    return new IllegalArgumentException("There is no step " + step);
  }
}
