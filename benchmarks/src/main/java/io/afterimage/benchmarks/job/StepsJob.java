package io.afterimage.benchmarks.job;

import static io.afterimage.store.StoreBuilder.standardStore;

import io.afterimage.Warehouse;
import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.harness.Section;
import io.afterimage.benchmarks.harness.Trial;
import io.afterimage.benchmarks.workload.Notes;
import io.afterimage.benchmarks.workload.Workload;
import io.afterimage.fixtures.people.People;
import io.afterimage.fixtures.people.PeopleMatch;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Consolidation.Pick;
import io.afterimage.model.FieldType;
import io.afterimage.model.Match;
import io.afterimage.model.Model;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Times match, consolidate and extract on generated records, and counts what they got right. */
public final class StepsJob {
  private static final long SEED = 2027;
  private static final long FEW_ROWS = 10_000;
  private static final long MANY_ROWS = 1_000_000;

  private final Section section;
  private final Trial trial;
  private final long rows;
  private final String column;

  private StepsJob(Section section, Trial trial, long rows) {
    this.section = section;
    this.trial = trial;
    this.rows = rows;
    this.column = String.format(Locale.ROOT, "%,d rows", rows);
  }

  /** Runs the job. */
  public static Section run(Bench bench) throws IOException {
    long many =
        Math.min(MANY_ROWS, Math.round(bench.scale().doubleValue() * Workload.ROWS_AT_SCALE_ONE));
    Section section = new Section("Transfer steps, with activation", many);
    for (long rows : List.of(FEW_ROWS, many)) {
      for (int run = 0; run < bench.runs(); run++) {
        try (Trial trial = bench.trial(Contender.AFTERIMAGE, bench.folder())) {
          StepsJob job = new StepsJob(section, trial, rows);
          job.match(run == 0);
          job.extract();
        }
      }
    }
    return section;
  }

  private void match(boolean reportsPairs) throws IOException {
    inWarehouse(
        warehouse -> {
          warehouse.apply(matchModel());
          try (Load load = warehouse.store("people").beginLoad(LoadOptions.activating())) {
            People.generate(SEED, rows, load::add);
            load.commit();
          }
        });
    refresh("Match", "matched", rows);
    section.measure("Consolidate", column, trial, "refresh-best");
    inWarehouse(
        warehouse -> {
          if (reportsPairs) {
            PeopleMatch.Pairs pairs = PeopleMatch.pairs(warehouse, "matched");
            section.note(
                String.format(
                    Locale.ROOT,
                    "At %s the match has a precision of %.2f%% and a recall of %.2f%% of %,d pairs.",
                    column,
                    100 * pairs.precision(),
                    100 * pairs.recall(),
                    pairs.real()));
          }
          warehouse
              .store("people")
              .load(People.list(SEED + 1, (int) rows / 100), LoadOptions.activating());
        });
    refresh("Match after 1% have changed", "matched", rows);
    section.measure("Consolidate after that", column, trial, "refresh-best");
    inWarehouse(warehouse -> expectRebuild(warehouse, "matched", "best"));
  }

  private void extract() throws IOException {
    inWarehouse(
        warehouse -> {
          warehouse.apply(Notes.model());
          warehouse.store(Notes.SOURCE).load(Notes.of(SEED, rows), LoadOptions.activating());
        });
    refresh("Extract", Notes.TARGET, rows * Notes.ENTITIES);
    inWarehouse(
        warehouse ->
            warehouse
                .store(Notes.SOURCE)
                .load(Notes.of(SEED + 1, rows / 100), LoadOptions.activating()));
    refresh("Extract after 1% have changed", Notes.TARGET, rows * Notes.ENTITIES);
  }

  private void refresh(String title, String object, long expectedRows) throws IOException {
    section.measure(title, column, trial, "refresh-" + object);
    inWarehouse(
        warehouse ->
            require(
                warehouse.store(object).rows().count() == expectedRows,
                object + " does not have " + expectedRows + " rows"));
  }

  private void inWarehouse(Consumer<Warehouse> work) {
    try (Warehouse warehouse = Warehouse.open(trial.store())) {
      work.accept(warehouse);
    }
  }

  private static void expectRebuild(Warehouse warehouse, String... objects) {
    for (String object : objects) {
      List<String> problems = warehouse.store(object).check();
      require(problems.isEmpty(), object + ": " + problems);
    }
  }

  private static void require(boolean isRight, String otherwise) {
    if (!isRight) {
      throw new IllegalStateException("WRONG ANSWER: " + otherwise + ".");
    }
  }

  private static Model matchModel() {
    Consolidation best = Consolidation.by(Match.GROUP).keep("street", Pick.LONGEST);
    for (String field : List.of("first_name", "last_name", "zip", "born")) {
      best = best.keep(field, Pick.MOST_FREQUENT);
    }
    return Model.of(
            PeopleMatch.store("people").build(),
            PeopleMatch.store("matched").field(Match.GROUP, FieldType.BIGINT).build(),
            PeopleMatch.fields(standardStore("best").key(Match.GROUP, FieldType.BIGINT)).build())
        .with(
            TransferDefinition.of("find", "people", "matched").step(PeopleMatch.STEP),
            TransferDefinition.of("merge", "matched", "best").step(best));
  }
}
