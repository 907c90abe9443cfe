package io.afterimage.benchmarks.job;

import static io.afterimage.benchmarks.job.Labels.AFTERIMAGE;
import static io.afterimage.benchmarks.job.Labels.BASE;
import static io.afterimage.benchmarks.job.Labels.CREATE;
import static io.afterimage.benchmarks.job.Labels.DELTA;
import static io.afterimage.benchmarks.job.Labels.FLOOR;
import static io.afterimage.benchmarks.job.Labels.PAIMON;
import static io.afterimage.benchmarks.job.Labels.SCRIPT;
import static io.afterimage.benchmarks.job.Labels.TINY;

import io.afterimage.ModelFile;
import io.afterimage.benchmarks.contender.LineItemStore;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Measures;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Answers;
import io.afterimage.benchmarks.workload.Workload;
import io.afterimage.model.Model;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The three files into a standard store: in fresh processes, in a warm one, and by the command. */
public final class StandardJob {
  private static final BigDecimal WARM_UP_SCALE = new BigDecimal("0.01");
  private static final String DISK = "After the three files";

  private final Bench bench;
  private final Workload workload;
  private final Section section;
  private final Measures disk;
  private final Measures warm;
  private final Measures command;

  private StandardJob(Bench bench) throws IOException, SQLException {
    this.bench = bench;
    workload = bench.workload();
    section = new Section("Standard store", workload.answers().baseRows());
    disk = section.add(Measures.megabytes("Disk, MB"));
    warm = section.add(Measures.seconds("Seconds in one warm process"));
    command = section.add(Measures.seconds("Seconds of the whole process"));
  }

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    StandardJob job = new StandardJob(bench);
    for (int run = 0; run < bench.runs(); run++) {
      for (Contender contender :
          List.of(Contender.AFTERIMAGE, Contender.PAIMON, Contender.SCRIPT, Contender.FLOOR)) {
        if (bench.includes(contender)) {
          job.fresh(contender);
        }
      }
      if (bench.includes("warm")) {
        job.warm(Contender.AFTERIMAGE, List.of("create", "base", "delta", "tiny"));
        if (bench.includes(Contender.SCRIPT)) {
          job.warm(Contender.SCRIPT, Workload.FILES);
        }
      }
      if (bench.includes("command") && Files.isExecutable(job.launcher())) {
        job.command();
      }
    }
    job.targets();
    return job.section;
  }

  private void fresh(Contender contender) throws IOException {
    Answers answers = workload.answers();
    try (Trial trial = bench.trial(contender, workload)) {
      if (contender == Contender.AFTERIMAGE) {
        section.measure(CREATE, AFTERIMAGE, trial, "create");
      }
      for (String file : Workload.FILES) {
        section.measure(Labels.of(file), contender.title(), trial, file);
      }
      disk.add(DISK, contender.title(), trial.megabytes());
      if (contender == Contender.FLOOR) {
        trial.run("check").expectTable(answers.baseRows(), answers.baseQuantity());
      } else {
        trial.run("check").expectThreeFiles(answers);
      }
    }
  }

  private void warm(Contender contender, List<String> steps) throws IOException, SQLException {
    try (Trial trial = bench.trial(contender, workload)) {
      Facts facts = trial.runWarm(bench.workload(WARM_UP_SCALE), steps);
      Workload.FILES.forEach(
          file -> warm.add(Labels.of(file), contender.title(), facts.seconds(file)));
      trial.run("check").expectThreeFiles(workload.answers());
    }
  }

  private void command() throws IOException {
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      Path model = trial.store().resolveSibling("model.yaml");
      Files.writeString(model, ModelFile.write(Model.of(LineItemStore.standard().build())));
      // Untimed, since the launcher may have to build first.
      trial.launch(bench.root(), List.of("apply", model.toString()));
      for (String file : Workload.FILES) {
        String path = workload.folder().resolve(file + ".csv").toString();
        Facts load =
            trial.launch(bench.root(), List.of("load", LineItemStore.NAME, path, "--activate"));
        command.add(Labels.of(file), "`./afterimage load --activate`", load.seconds("load"));
      }
      trial.run("check").expectThreeFiles(workload.answers());
    }
  }

  private Path launcher() {
    return bench.root().resolve("afterimage");
  }

  private void targets() {
    section.atLeast(BASE + ": speed against Paimon's", 4, speed(BASE, PAIMON));
    section.atMost(BASE + ": time against the script's", 1.25, 1 / speed(BASE, SCRIPT));
    section.atMost(BASE + ": time against the floor's", 1.5, 1 / speed(BASE, FLOOR));
    for (String delta : List.of(DELTA, TINY)) {
      section.atLeast(delta + ": speed against Paimon's", 2, speed(delta, PAIMON));
      section.atLeast(delta + ": speed against the script's", 2, speed(delta, SCRIPT));
    }
    section.atLeast(BASE + ", first goal: speed against Paimon's", 2, speed(BASE, PAIMON));
    section.atLeast(DELTA + ", first goal: speed against the script's", 1, speed(DELTA, SCRIPT));
    section.atMost("Disk against Paimon's", 1, disk.get(DISK, AFTERIMAGE) / disk.get(DISK, PAIMON));
    section.atMost("Peak RSS against 1,500 MB", 1, section.memory().largest(AFTERIMAGE) / 1500);
  }

  private double speed(String row, String peer) {
    return section.times().get(row, peer) / section.times().get(row, AFTERIMAGE);
  }
}
