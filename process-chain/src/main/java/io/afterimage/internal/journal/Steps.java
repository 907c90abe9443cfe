package io.afterimage.internal.journal;

import static io.afterimage.internal.catalog.StepRequests.RUN_ID;
import static io.afterimage.internal.catalog.StepRequests.STEP;
import static io.afterimage.internal.journal.Columns.ENDED;
import static io.afterimage.internal.journal.Columns.MESSAGE;
import static io.afterimage.internal.journal.Columns.STARTED;
import static io.afterimage.internal.journal.Columns.STATE;

import com.google.common.collect.ListMultimap;
import io.afterimage.chain.StepRun;
import io.afterimage.chain.StepRun.State;
import io.afterimage.internal.catalog.Tables;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.UpdateSetMoreStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The steps of one run, as one transaction sees them. */
public final class Steps {
  static final Table<?> STEP_RUN = Tables.table("afterimage_step_run");

  private static final Field<Integer> ORDINAL = Tables.smallNumber("ordinal");
  private static final Field<String> KIND = Tables.text("kind");
  private static final Field<String> TARGET = Tables.text("target_name");
  private static final Field<Boolean> CARRIED = Tables.truth("carried_over");
  private static final Field<Boolean> ONE_COMMIT = Tables.truth("one_commit");
  private static final Field<Integer> ATTEMPTS = Tables.smallNumber("attempts");
  private static final Field<Long> CHILD = Tables.number("child_id");
  private static final Field<Long> CHILD_ORIGIN = Tables.number("child_origin");
  private static final List<Field<?>> COLUMNS =
      List.of(
          RUN_ID,
          STEP,
          ORDINAL,
          KIND,
          TARGET,
          STATE,
          CARRIED,
          ONE_COMMIT,
          ATTEMPTS,
          STARTED,
          ENDED,
          CHILD,
          CHILD_ORIGIN,
          MESSAGE);

  private final Page page;
  private final long run;

  Steps(Page page, long run) {
    this.page = page;
    this.run = run;
  }

  /** All of them, in the order of their definition. */
  public List<StepRun> all() {
    return where(RUN_ID.eq(run));
  }

  /** One of them. */
  public StepRun get(String step) {
    return where(is(step)).get(0);
  }

  /**
   * Records the start of an attempt.
   *
   * @param oneCommit whether all that the step does is one transaction
   */
  public void attempt(String step, int attempt, boolean oneCommit) {
    change(
        step,
        update(State.RUNNING, null, null)
            .set(ATTEMPTS, attempt)
            .set(ONE_COMMIT, oneCommit)
            .set(attempt == 1 ? Map.of(STARTED, page.clock().millis()) : Map.of()));
  }

  /** Records what an attempt came to. A step that will be tried again stays running. */
  public void end(String step, State state, @Nullable String message) {
    boolean ran = state != State.RUNNING && state != State.SKIPPED;
    change(step, update(state, ran ? page.clock().millis() : null, message));
  }

  /** Whether a step's only or last transaction has committed, whatever its caller was told. */
  public boolean hasCommitted(String step) {
    return page.sql().fetchCount(STEP_RUN, is(step), ONE_COMMIT.eq(true)) > 0
        ? page.requests().any(run, step)
        : page.requests().isComplete(run, step);
  }

  /** Records the run that a step has started. */
  public void adopt(String step, StoredRun child) {
    page.sql()
        .update(STEP_RUN)
        .set(CHILD, child.id())
        .set(CHILD_ORIGIN, child.origin())
        .where(is(step))
        .execute();
  }

  /** The first run that a step started, in this run or in one that this resumes. */
  public Optional<Long> childOrigin(String step) {
    return page.sql()
        .select(CHILD_ORIGIN)
        .from(STEP_RUN)
        .where(is(step))
        .fetchOptional(CHILD_ORIGIN);
  }

  /** Lists the steps as waiting, but for those of the same name and kind that have succeeded. */
  void plan(ChainDefinition chain, @Nullable StoredRun resumed) {
    Map<String, Record> before =
        resumed == null
            ? Map.of()
            : page.sql()
                .select(COLUMNS)
                .from(STEP_RUN)
                .where(RUN_ID.eq(resumed.id()))
                .fetchMap(STEP);
    List<String> carried = new ArrayList<>();
    int ordinal = 0;
    for (ChainStep step : chain.steps()) {
      Record row = waiting(step);
      Record old = before.get(step.name());
      if (old != null && old.get(KIND).equals(step.kind().name())) {
        if (old.get(STATE).equals(State.SUCCEEDED.name())) {
          row = old.with(CARRIED, true);
          carried.add(step.name());
        }
        row.set(CHILD_ORIGIN, old.get(CHILD_ORIGIN));
      }
      row.with(RUN_ID, run).set(ORDINAL, ordinal++);
      page.sql().insertInto(STEP_RUN, COLUMNS).values(row.intoList()).execute();
    }
    if (resumed != null && !carried.isEmpty()) {
      page.requests().copy(RUN_ID.eq(resumed.id()).and(STEP.in(carried)), run);
    }
  }

  /** Ends the steps that a dead process left running. */
  void orphan() {
    for (StepRun step : where(RUN_ID.eq(run).and(STATE.eq(State.RUNNING.name())))) {
      if (hasCommitted(step.step())) {
        change(
            step.step(),
            update(State.SUCCEEDED, null, "It committed just before its process died."));
      } else {
        change(step.step(), update(State.INTERRUPTED, null, step.message()));
      }
    }
  }

  /** The origins of the nested runs from which a step may yet go on. */
  static Select<Record1<Long>> awaitedOrigins() {
    return DSL.select(CHILD_ORIGIN)
        .from(STEP_RUN)
        .where(CHILD_ORIGIN.isNotNull(), STATE.ne(State.SUCCEEDED.name()));
  }

  private Record waiting(ChainStep step) {
    return page.sql()
        .newRecord(COLUMNS)
        .with(STEP, step.name())
        .with(KIND, step.kind().name())
        .with(TARGET, step.target())
        .with(STATE, State.WAITING.name())
        .with(CARRIED, false)
        .with(ONE_COMMIT, false)
        .with(ATTEMPTS, 0);
  }

  private UpdateSetMoreStep<?> update(State state, @Nullable Long ended, @Nullable String message) {
    return page.sql()
        .update(STEP_RUN)
        .set(STATE, state.name())
        .set(ENDED, ended)
        .set(MESSAGE, Columns.storable(message));
  }

  private void change(String step, UpdateSetMoreStep<?> update) {
    Runs.requireOwned(run, update.where(is(step), Runs.isRunning(run)).execute());
  }

  private Condition is(String step) {
    return RUN_ID.eq(run).and(STEP.eq(step));
  }

  private List<StepRun> where(Condition condition) {
    ListMultimap<String, Request> requests = page.requests().where(condition, page.definitions());
    return page.sql()
        .select(COLUMNS)
        .from(STEP_RUN)
        .where(condition)
        .orderBy(ORDINAL)
        .fetch(
            row ->
                new StepRun(
                    run,
                    row.get(STEP),
                    ChainStep.Kind.valueOf(row.get(KIND)),
                    row.get(TARGET),
                    State.valueOf(row.get(STATE)),
                    row.get(CARRIED),
                    row.get(ATTEMPTS),
                    Columns.instant(row.get(STARTED)),
                    Columns.instant(row.get(ENDED)),
                    requests.get(row.get(STEP)),
                    row.get(CHILD),
                    row.get(MESSAGE)));
  }
}
