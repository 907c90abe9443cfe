package io.afterimage.internal.journal;

import static io.afterimage.internal.catalog.ChainDefinitions.CHAIN_ID;
import static io.afterimage.internal.catalog.StepRequests.RUN_ID;
import static io.afterimage.internal.journal.Columns.ENDED;
import static io.afterimage.internal.journal.Columns.MESSAGE;
import static io.afterimage.internal.journal.Columns.STARTED;
import static io.afterimage.internal.journal.Columns.STATE;

import com.google.common.collect.Lists;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainRun.State;
import io.afterimage.chain.ChainRun.Trigger;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.catalog.Tables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The runs of all chains, as one transaction sees them. */
public final class Runs {
  private static final Table<?> RUN = Tables.table("afterimage_run");
  private static final Table<?> LAST_RUN = Tables.table("afterimage_last_run");
  private static final Field<Long> ORIGIN = Tables.number("origin_id");
  private static final Field<Long> RESUMES = Tables.number("resumed_id");
  private static final Field<Long> PARENT = Tables.number("parent_id");
  private static final Field<String> TRIGGER = Tables.text("started_by");
  private static final Field<String> WEBHOOK = Tables.text("webhook");
  private static final Condition IS_RUNNING = STATE.eq(State.RUNNING.name());
  private static final int IDS_AT_ONCE = 500;

  private final Page page;

  Runs(Page page) {
    this.page = page;
  }

  /** Records a run with its steps, and forgets the runs that its chain no longer keeps. */
  public StoredRun begin(
      StoredChain chain, Trigger trigger, @Nullable StoredRun resumed, @Nullable Long parent) {
    // No sequence: people read these numbers, and a crash would make one leap.
    long id = page.sql().select(RUN_ID).from(LAST_RUN).fetchSingle(RUN_ID) + 1;
    page.sql().update(LAST_RUN).set(RUN_ID, id).execute();
    page.sql()
        .insertInto(RUN)
        .set(RUN_ID, id)
        .set(CHAIN_ID, chain.id())
        .set(ORIGIN, resumed == null ? id : resumed.origin())
        .set(RESUMES, resumed == null ? null : resumed.id())
        .set(PARENT, parent)
        .set(TRIGGER, trigger.name())
        .set(STATE, State.RUNNING.name())
        .set(STARTED, page.clock().millis())
        .execute();
    page.steps(id).plan(chain.definition(), resumed);
    prune(chain);
    return get(id);
  }

  /** Records a run's end. */
  public void end(long run, State state, @Nullable String error) {
    int changed =
        page.sql()
            .update(RUN)
            .set(STATE, state.name())
            .set(ENDED, page.clock().millis())
            .set(MESSAGE, Columns.storable(error))
            .where(RUN_ID.eq(run), IS_RUNNING)
            .execute();
    requireOwned(run, changed);
  }

  /** Records what became of a run's webhook. */
  public void noteWebhook(long run, String outcome) {
    page.sql().update(RUN).set(WEBHOOK, Columns.storable(outcome)).where(RUN_ID.eq(run)).execute();
  }

  /** Takes on the call to a run's webhook, unless someone else has. */
  public boolean claimWebhook(long run) {
    return page.sql()
            .update(RUN)
            .set(WEBHOOK, "being called")
            .where(RUN_ID.eq(run), WEBHOOK.isNull())
            .execute()
        > 0;
  }

  /** The run of each chain that is on record as running, by the chain's id. */
  public Map<Long, Long> running() {
    return page.sql()
        .select(CHAIN_ID, RUN_ID)
        .from(RUN)
        .where(IS_RUNNING)
        .fetchMap(CHAIN_ID, RUN_ID);
  }

  /** One run; refused if it is not on record. */
  public StoredRun get(long run) {
    return last(RUN_ID.eq(run))
        .orElseThrow(
            () ->
                new RefusedException(
                    ErrorCode.NOT_FOUND,
                    "There is no run " + run + " on record. `runs` lists those that are."));
  }

  /** A chain's last run. */
  public Optional<StoredRun> lastOf(long chain) {
    return last(CHAIN_ID.eq(chain));
  }

  /** The last of a run and those that resume it, if they belong to this chain. */
  public Optional<StoredRun> lastFrom(long chain, long origin) {
    return last(CHAIN_ID.eq(chain).and(ORIGIN.eq(origin)));
  }

  /** The newest runs of a chain, or with null of all. */
  public List<ChainRun> newest(@Nullable Long chain, int limit) {
    return where(chain == null ? DSL.noCondition() : CHAIN_ID.eq(chain), limit).stream()
        .map(StoredRun::run)
        .toList();
  }

  /** The runs whose process died, and whose webhook nobody has dealt with. */
  public List<ChainRun> unreported() {
    return where(
            STATE.eq(State.INTERRUPTED.name()).and(ENDED.isNull()).and(WEBHOOK.isNull()),
            Integer.MAX_VALUE)
        .stream()
        .map(StoredRun::run)
        .toList();
  }

  /** Forgets all runs of a chain. */
  public void forgetAll(long chain) {
    forget(idsOf(chain));
  }

  /** Keeps an owner that has lost its connection, and with that its chain, from going on. */
  static void requireOwned(long run, int changedIfRunning) {
    if (changedIfRunning == 0) {
      throw new BusyException(
          "Run " + run + " lost its hold on the chain, and counts as interrupted. Resume it.");
    }
  }

  static Condition isRunning(long run) {
    return DSL.exists(DSL.selectOne().from(RUN).where(RUN_ID.eq(run), IS_RUNNING));
  }

  void orphan(long run) {
    page.sql()
        .update(RUN)
        .set(STATE, State.INTERRUPTED.name())
        .set(MESSAGE, "The process that ran it is gone.")
        .where(RUN_ID.eq(run))
        .execute();
  }

  /** A run stays for as long as an unfinished step of another chain may go on from it. */
  private void prune(StoredChain chain) {
    List<Long> all = idsOf(chain.id());
    int kept = chain.definition().keepRuns();
    if (all.size() > kept) {
      List<Long> old = new ArrayList<>(all.subList(kept, all.size()));
      old.removeAll(
          page.sql()
              .select(DSL.max(RUN_ID))
              .from(RUN)
              .where(CHAIN_ID.eq(chain.id()), ORIGIN.in(Steps.awaitedOrigins()))
              .groupBy(ORIGIN)
              .fetch(0, Long.class));
      forget(old);
    }
  }

  private List<Long> idsOf(long chain) {
    return page.sql()
        .select(RUN_ID)
        .from(RUN)
        .where(CHAIN_ID.eq(chain))
        .orderBy(RUN_ID.desc())
        .fetch(RUN_ID);
  }

  private void forget(List<Long> runs) {
    for (List<Long> some : Lists.partition(runs, IDS_AT_ONCE)) {
      page.requests().forget(RUN_ID.in(some));
      page.sql().deleteFrom(Steps.STEP_RUN).where(RUN_ID.in(some)).execute();
      page.sql().deleteFrom(RUN).where(RUN_ID.in(some)).execute();
    }
  }

  private Optional<StoredRun> last(Condition condition) {
    return where(condition, 1).stream().findFirst();
  }

  private List<StoredRun> where(Condition condition, int limit) {
    List<? extends Record> rows =
        page.sql()
            .select(
                RUN_ID, CHAIN_ID, ORIGIN, RESUMES, PARENT, TRIGGER, STATE, STARTED, ENDED, MESSAGE,
                WEBHOOK)
            .from(RUN)
            .where(condition)
            .orderBy(RUN_ID.desc())
            .limit(DSL.inline(limit))
            .fetch();
    Map<Long, String> names = rows.isEmpty() ? Map.of() : page.chains().names();
    return rows.stream()
        .map(row -> run(row, Objects.requireNonNull(names.get(row.get(CHAIN_ID)))))
        .toList();
  }

  private static StoredRun run(Record row, String chain) {
    return new StoredRun(
        new ChainRun(
            row.get(RUN_ID),
            chain,
            State.valueOf(row.get(STATE)),
            Trigger.valueOf(row.get(TRIGGER)),
            row.get(RESUMES),
            row.get(PARENT),
            Instant.ofEpochMilli(row.get(STARTED)),
            Columns.instant(row.get(ENDED)),
            row.get(MESSAGE),
            row.get(WEBHOOK)),
        row.get(ORIGIN));
  }
}
