package io.afterimage.benchmarks.harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The head of the report: the machine, the versions and the method. */
public final class Preamble {
  private Preamble() {}

  /** In Markdown. */
  public static String of(Bench bench) throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        """
        # Benchmarks at scale %s

        - Machine: %d cores of %s, %.0f GB, %s; load average %.1f at the start.
        - Versions: %s %s, Afterimage %s, DuckDB JDBC %s, Paimon %s, Derby %s.
        - Afterimage's JVM: `%s`.
        - Times are the best of %d, and in brackets how much longer the worst took. Unless a table says otherwise, each
          step has a fresh process, and is timed from opening the store to closing it. Sizes are the largest of the runs.
        - The answers of every run were verified. The targets are set for scale 1.

        """,
        bench.scale().toPlainString(),
        system.getAvailableProcessors(),
        processor().orElse(system.getArch()),
        system.getTotalMemorySize() / 1e9,
        system.getName(),
        system.getSystemLoadAverage(),
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"),
        version(bench, Contender.AFTERIMAGE, "afterimage-warehouse"),
        version(bench, Contender.SCRIPT, "duckdb_jdbc"),
        version(bench, Contender.PAIMON, "paimon-bundle"),
        version(bench, Contender.AFTERIMAGE, "derby"),
        (Contender.AFTERIMAGE.javaOptions + " " + String.join(" ", bench.javaOptions())).strip(),
        bench.runs());
  }

  private static Optional<String> processor() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    return Files.exists(info)
        ? find("model name\\s*: (.*)", Files.readString(info))
        : Optional.empty();
  }

  private static String version(Bench bench, Contender contender, String artifact)
      throws IOException {
    return find("(?<![\\w-])" + artifact + "-([0-9][\\w.-]*)\\.jar", bench.classPath(contender))
        .orElse("unknown");
  }

  private static Optional<String> find(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .findFirst();
  }
}
