package io.afterimage.benchmarks.job;

import io.afterimage.ModelFile;
import io.afterimage.benchmarks.contender.LineItemStore;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Facts;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.FormatFiles;
import io.afterimage.benchmarks.workload.FormatSample;
import io.afterimage.benchmarks.workload.Workload;
import io.afterimage.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The first load of the same rows from each file format. All must give the rows that CSV gives. */
public final class FormatsJob {
  private static final long FEW_ROWS = 10_000;

  /** About as many as a sheet holds. */
  private static final long MANY_ROWS = 1_000_000;

  private final Bench bench;
  private final Section section;
  private final FormatFiles files;
  private final Workload workload;
  private @Nullable Long digest;

  private FormatsJob(Bench bench, Section section, Workload whole, FormatFiles files) {
    this.bench = bench;
    this.section = section;
    this.files = files;
    this.workload = new Workload(files.folder(), whole.answers());
  }

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException, SQLException {
    Workload whole = bench.workload();
    long many = Math.min(MANY_ROWS, whole.answers().baseRows());
    Section section = new Section("File formats, loaded and activated", many);
    for (long rows : List.of(FEW_ROWS, many)) {
      FormatsJob job = new FormatsJob(bench, section, whole, FormatFiles.of(whole.folder(), rows));
      for (int run = 0; run < bench.runs(); run++) {
        for (FormatSample sample : FormatSample.values()) {
          job.library(sample);
          if (bench.includes("command")) {
            job.command(sample);
          }
        }
      }
    }
    return section;
  }

  private void library(FormatSample sample) throws IOException {
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      trial.run("create");
      section.measure(sample.title(), column("Library"), trial, sample.step());
      check(trial);
    }
  }

  private void command(FormatSample sample) throws IOException {
    try (Trial trial = bench.trial(Contender.AFTERIMAGE, workload)) {
      Path model = trial.store().resolveSibling("model.yaml");
      Files.writeString(model, ModelFile.write(Model.of(LineItemStore.standard().build())));
      // Untimed, since the launcher may have to build first.
      trial.launch(bench.root(), List.of("apply", model.toString()));
      List<String> load = new ArrayList<>(List.of("load", LineItemStore.NAME, "--activate"));
      load.addAll(sample.arguments(files.folder()));
      Facts facts = trial.launch(bench.root(), load);
      section.times().add(sample.title(), column("Command"), facts.seconds("load"));
      facts
          .peakMegabytes()
          .ifPresent(peak -> section.memory().add(sample.title(), column("Command"), peak));
      check(trial);
    }
  }

  private void check(Trial trial) throws IOException {
    Facts held = trial.run("check");
    held.expectTable(files.rows(), files.quantity());
    if (digest == null) {
      digest = held.number("digest");
    }
    held.expect("digest", digest);
  }

  private String column(String way) {
    return String.format(Locale.ROOT, "%s, %,d rows", way, files.rows());
  }
}
