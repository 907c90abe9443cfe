package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.contender.BarePeer;
import io.afterimage.benchmarks.contender.LineItemStore;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Small commands as whole processes, alone and through {@code serve}, beside a bare JVM. */
public final class SmallCommandJob {
  /** These take a moment each, so a run repeats them. */
  private static final int REPEATS = 2;

  private static final String SECONDS = "Whole process";
  private static final String BARE = "A bare JVM that opens DuckDB";
  private static final String UNPACKED = "The same, with DuckDB unpacked as the launcher does";
  private static final String ALONE = "Alone";
  private static final String SERVED = "Through `serve`";

  private record Command(String row, List<String> words, String answer) {}

  private final Bench bench;
  private final Trial trial;
  private final Measures peers;
  private final Measures commands;

  private SmallCommandJob(Bench bench, Trial trial, Section section) {
    this.bench = bench;
    this.trial = trial;
    this.peers = section.add(Measures.seconds("Seconds"));
    this.commands = section.add(Measures.seconds("Seconds of the whole process"));
  }

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload workload = bench.workload();
    long rows = workload.answers().baseRows();
    Section section = new Section("A small command", rows);
    List<Command> small =
        List.of(
            new Command("`status`", List.of("status", "--format", "csv"), "," + rows + ","),
            new Command(
                "`show` of one order",
                List.of("show", LineItemStore.NAME, "--where", "orderkey = 1", "--format", "csv"),
                "\n1,6,"));
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      trial.run("create", "base");
      // Untimed, since the launcher may have to build first.
      trial.execute("afterimage", trial.command(bench.root(), List.of("--version")));
      SmallCommandJob job = new SmallCommandJob(bench, trial, section);
      job.bare(BARE, bench.classPath(Contender.FLOOR));
      job.bare(UNPACKED, job.launchersDriver().toString());
      job.measure(small, ALONE);
      job.measureServed(small);
      job.targets(section, small);
    }
    return section;
  }

  private void bare(String row, String driver) throws IOException {
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            bench.root().resolve("benchmarks/target/classes") + File.pathSeparator + driver,
            BarePeer.class.getName(),
            "bare.duckdb");
    for (int run = 0; run < REPEATS * bench.runs(); run++) {
      long start = System.nanoTime();
      trial.execute(row, command);
      peers.add(row, SECONDS, (System.nanoTime() - start) / 1e9);
    }
  }

  @SuppressWarnings("try")
  private void measureServed(List<Command> small) throws IOException {
    try (Serve unused = new Serve(bench, trial)) {
      measure(small, SERVED);
    }
  }

  private void measure(List<Command> small, String column) throws IOException {
    for (int run = 0; run < REPEATS * bench.runs(); run++) {
      for (Command command : small) {
        long start = System.nanoTime();
        String output = trial.execute(command.row(), trial.command(bench.root(), command.words()));
        commands.add(command.row(), column, (System.nanoTime() - start) / 1e9);
        if (!output.contains(command.answer())) {
          throw new IllegalStateException("WRONG ANSWER from " + command.row() + ":\n" + output);
        }
      }
    }
  }

  private void targets(Section section, List<Command> small) {
    for (String peer : List.of(BARE, UNPACKED)) {
      String against = " against the " + (peer.equals(BARE) ? "bare JVM" : "unpacked one");
      double seconds = peers.get(peer, SECONDS);
      section.atMost("The slower command alone" + against, 2, slower(small, ALONE) / seconds);
      section.atMost("Through `serve`" + against, 1, slower(small, SERVED) / seconds);
    }
  }

  private double slower(List<Command> small, String column) {
    return small.stream().mapToDouble(each -> commands.get(each.row(), column)).max().orElseThrow();
  }

  /** The jar in the launcher's latest build, which has its native library beside it. */
  private Path launchersDriver() throws IOException {
    try (Stream<Path> files = Files.walk(bench.root().resolve("cli/target/app"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("duckdb_jdbc-.*\\.jar"))
          .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
          .orElseThrow();
    }
  }
}
