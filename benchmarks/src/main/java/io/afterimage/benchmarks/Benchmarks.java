package io.afterimage.benchmarks;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Preamble;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.job.ChainsJob;
import io.afterimage.benchmarks.job.CubeJob;
import io.afterimage.benchmarks.job.EnginesJob;
import io.afterimage.benchmarks.job.FormatsJob;
import io.afterimage.benchmarks.job.JavaJob;
import io.afterimage.benchmarks.job.MigrationJob;
import io.afterimage.benchmarks.job.PostsJob;
import io.afterimage.benchmarks.job.ProfileJob;
import io.afterimage.benchmarks.job.RollbackJob;
import io.afterimage.benchmarks.job.SmallCommandJob;
import io.afterimage.benchmarks.job.SnapshotJob;
import io.afterimage.benchmarks.job.StandardJob;
import io.afterimage.benchmarks.job.StepsJob;
import io.afterimage.benchmarks.job.WriteOptimizedJob;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Reads the command line, runs the jobs and prints the report. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    description =
        "Runs Afterimage and its peers side by side and verifies their answers. The report goes to standard output in Markdown, progress to standard error.")
public final class Benchmarks implements Callable<Integer> {
  private static final List<String> JOBS =
      List.of(
          "standard",
          "snapshot",
          "rollback",
          "java",
          "write-optimized",
          "cube",
          "formats",
          "profile",
          "steps",
          "posts",
          "small-command",
          "chains",
          "engines",
          "migration");
  private static final List<String> PARTS =
      List.of(
          "paimon",
          "script",
          "floor",
          "driver",
          "jdbc",
          "warm",
          "command",
          "records",
          "derby",
          "postgresql");

  @Parameters(
      paramLabel = "JOB",
      description =
          "standard, snapshot, rollback, java, write-optimized (at 3.92 times the scale), formats and steps (up to a million rows), profile, posts, small-command, chains, cube or engines (at a tenth of it); or migration (100 million rows at scale 1). All but migration by default.")
  private List<String> jobs = new ArrayList<>();

  @Option(
      names = "--scale",
      paramLabel = "SCALE",
      description = "1, the default, is 6 million line items.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "How often each step is measured; 3 by default.")
  private int runs = 3;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description =
          "Where the workload is, or is to be generated; under benchmarks/target by default.")
  private @Nullable Path folder;

  @Option(
      names = "--without",
      paramLabel = "PART",
      split = ",",
      description =
          "Leaves out a peer (paimon, script, floor, driver, jdbc), a part of standard (warm, command) or of write-optimized (records), or an engine (derby, postgresql).")
  private List<String> without = new ArrayList<>();

  @Option(
      names = "--java-option",
      paramLabel = "OPTION",
      description = "Adds an option to Afterimage's JVM, such as a profiler.")
  private List<String> javaOptions = new ArrayList<>();

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  /** Exits with 1 after a wrong answer or a failed step. */
  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, SQLException {
    require(JOBS.containsAll(jobs), "The jobs are " + String.join(", ", JOBS) + ".");
    require(PARTS.containsAll(without), "--without takes " + String.join(", ", PARTS) + ".");
    require(runs >= 1, "--runs is at least 1.");
    require(scale.doubleValue() >= 0.01, "--scale is at least 0.01.");
    Path root = Path.of(System.getProperty("afterimage.root"));
    Path workload =
        folder != null
            ? folder.toAbsolutePath()
            : root.resolve("benchmarks/target/scale-" + scale.stripTrailingZeros().toPlainString());
    Bench bench = new Bench(root, workload, scale, runs, Set.copyOf(without), javaOptions);
    System.out.print(Preamble.of(bench));
    // Migration takes half an hour, so it runs only when it is named.
    List<String> usual = JOBS.stream().filter(job -> !job.equals("migration")).toList();
    for (String job : jobs.isEmpty() ? usual : jobs) {
      System.out.print(run(job, bench).markdown());
      System.out.flush();
    }
    return 0;
  }

  private static Section run(String job, Bench bench) throws IOException, SQLException {
    return switch (job) {
      case "standard" -> StandardJob.run(bench);
      case "snapshot" -> SnapshotJob.run(bench);
      case "rollback" -> RollbackJob.run(bench);
      case "java" -> JavaJob.run(bench);
      case "write-optimized" -> WriteOptimizedJob.run(bench);
      case "cube" -> CubeJob.run(bench);
      case "formats" -> FormatsJob.run(bench);
      case "profile" -> ProfileJob.run(bench);
      case "steps" -> StepsJob.run(bench);
      case "posts" -> PostsJob.run(bench);
      case "small-command" -> SmallCommandJob.run(bench);
      case "chains" -> ChainsJob.run(bench);
      case "engines" -> EnginesJob.run(bench);
      case "migration" -> MigrationJob.run(bench);
      default -> throw new IllegalArgumentException(job);
    };
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(new CommandLine(this), message);
    }
  }
}
