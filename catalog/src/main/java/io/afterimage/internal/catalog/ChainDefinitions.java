package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Definitions.SINCE;
import static io.afterimage.internal.catalog.Definitions.UNTIL;
import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.ORDINAL;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainDefinition.Schedule;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Webhook;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Every applied version of every process chain, as one transaction sees them. */
public final class ChainDefinitions {
  /** The column that names a chain, in every table that does. */
  public static final Field<Long> CHAIN_ID = Tables.number("chain_id");

  private static final Table<?> CHAIN = Tables.table("afterimage_chain");
  private static final Field<String> CRON = Tables.text("cron");
  private static final Field<String> ZONE = Tables.text("time_zone");
  private static final Field<String> ARRIVALS = Tables.text("arrivals");
  private static final Field<String> WEBHOOK_URL = Tables.text("webhook_url");
  private static final Field<String> WEBHOOK_VARIABLE = Tables.text("webhook_variable");
  private static final Field<Integer> PARALLEL = Tables.smallNumber("parallel_steps");
  private static final Field<Integer> KEEP_RUNS = Tables.smallNumber("keep_runs");

  private static final Table<?> STEP = Tables.table("afterimage_step");
  private static final Field<String> KIND = Tables.text("kind");
  private static final Field<String> TARGET = Tables.text("target_name");
  private static final Field<Long> OLDER_THAN = Tables.number("older_than");
  private static final Field<String> LINKS = Tables.text("links");
  private static final Field<String> JOIN = Tables.text("join_rule");
  private static final Field<Integer> RETRIES = Tables.smallNumber("retries");
  private static final Field<Long> RETRY_WAIT = Tables.number("retry_wait");
  private static final Field<Long> TIME_LIMIT = Tables.number("time_limit");
  private static final List<Field<?>> STEP_COLUMNS =
      List.of(
          CHAIN_ID,
          SINCE,
          ORDINAL,
          NAME,
          KIND,
          TARGET,
          OLDER_THAN,
          LINKS,
          JOIN,
          RETRIES,
          RETRY_WAIT,
          TIME_LIMIT);

  private final DSLContext sql;
  private final ModelMemory memory;

  ChainDefinitions(DSLContext sql, ModelMemory memory) {
    this.memory = memory;
    this.sql = sql;
  }

  /** All that there are now, by name. */
  public List<StoredChain> all() {
    return where(UNTIL.isNull());
  }

  /** All as they were in a version of the model, by name. */
  public List<StoredChain> at(int version) {
    return where(Definitions.heldAt(version));
  }

  /** The chain of this name, in any letter case. */
  public Optional<StoredChain> named(String name) {
    return where(UNTIL.isNull().and(Tables.hasName(name))).stream().findFirst();
  }

  /** The present names, in order, by id. */
  public Map<Long, String> names() {
    return sql.select(CHAIN_ID, NAME)
        .from(CHAIN)
        .where(UNTIL.isNull())
        .orderBy(NAME)
        .fetchMap(CHAIN_ID, NAME);
  }

  /** The first id that no chain has ever had. */
  public long newId() {
    return Definitions.next(sql, CHAIN, CHAIN_ID, DSL.noCondition());
  }

  /** Makes this the chain's definition from a version of the model on. */
  public void save(StoredChain stored, int version) {
    drop(stored.id(), version);
    ChainDefinition chain = stored.definition();
    Schedule schedule = chain.schedule();
    sql.insertInto(CHAIN)
        .set(CHAIN_ID, stored.id())
        .set(SINCE, version)
        .set(NAME, chain.name())
        .set(CRON, schedule == null ? null : schedule.cron())
        .set(ZONE, schedule == null ? null : schedule.zone().getId())
        .set(ARRIVALS, String.join(",", chain.arrivals()))
        .set(WEBHOOK_URL, chain.webhook() instanceof Webhook.Url fixed ? fixed.url() : null)
        .set(
            WEBHOOK_VARIABLE,
            chain.webhook() instanceof Webhook.FromEnvironment secret ? secret.variable() : null)
        .set(PARALLEL, chain.parallel())
        .set(KEEP_RUNS, chain.keepRuns())
        .execute();
    int ordinal = 0;
    for (ChainStep step : chain.steps()) {
      sql.insertInto(STEP, STEP_COLUMNS)
          .values(
              stored.id(),
              version,
              ordinal++,
              step.name(),
              step.kind().name(),
              step.target(),
              millis(step.olderThan()),
              Joiner.on(',')
                  .withKeyValueSeparator('=')
                  .join(Maps.transformValues(step.links(), ChainStep.Link::name)),
              step.join().name(),
              step.retries(),
              millis(step.retryWait()),
              millis(step.timeLimit()))
          .execute();
    }
  }

  /** Ends a chain with this version of the model. */
  public void drop(long chain, int version) {
    sql.update(CHAIN).set(UNTIL, version).where(CHAIN_ID.eq(chain), UNTIL.isNull()).execute();
  }

  private List<StoredChain> where(Condition condition) {
    return memory.recall(ChainDefinitions.class, condition, () -> read(condition));
  }

  private List<StoredChain> read(Condition condition) {
    List<? extends Record> rows =
        sql.select(
                CHAIN_ID,
                SINCE,
                NAME,
                CRON,
                ZONE,
                ARRIVALS,
                WEBHOOK_URL,
                WEBHOOK_VARIABLE,
                PARALLEL,
                KEEP_RUNS)
            .from(CHAIN)
            .where(condition)
            .orderBy(NAME)
            .fetch();
    if (rows.isEmpty()) {
      return List.of();
    }
    Map<List<Number>, List<ChainStep>> steps =
        sql.select(STEP_COLUMNS)
            .from(STEP)
            .where(CHAIN_ID.in(DSL.select(CHAIN_ID).from(CHAIN).where(condition)))
            .orderBy(ORDINAL)
            .fetchGroups(ChainDefinitions::versionOf, ChainDefinitions::step);
    return rows.stream()
        .map(
            row ->
                new StoredChain(
                    row.get(CHAIN_ID), chain(row, steps.getOrDefault(versionOf(row), List.of()))))
        .toList();
  }

  private static List<Number> versionOf(Record row) {
    return List.of(row.get(CHAIN_ID), row.get(SINCE));
  }

  private static ChainDefinition chain(Record row, List<ChainStep> steps) {
    return new ChainDefinition(
        row.get(NAME),
        steps,
        row.get(CRON) == null ? null : new Schedule(row.get(CRON), ZoneId.of(row.get(ZONE))),
        Splitter.on(',').omitEmptyStrings().splitToList(row.get(ARRIVALS)),
        webhook(row),
        row.get(PARALLEL),
        row.get(KEEP_RUNS),
        null);
  }

  private static @Nullable Webhook webhook(Record row) {
    if (row.get(WEBHOOK_VARIABLE) != null) {
      return new Webhook.FromEnvironment(row.get(WEBHOOK_VARIABLE));
    }
    return row.get(WEBHOOK_URL) == null ? null : new Webhook.Url(row.get(WEBHOOK_URL));
  }

  private static ChainStep step(Record row) {
    Map<String, String> links =
        Splitter.on(',').omitEmptyStrings().withKeyValueSeparator('=').split(row.get(LINKS));
    return new ChainStep(
        row.get(NAME),
        ChainStep.Kind.valueOf(row.get(KIND)),
        row.get(TARGET),
        duration(row.get(OLDER_THAN)),
        Maps.transformValues(links, ChainStep.Link::valueOf),
        ChainStep.Join.valueOf(row.get(JOIN)),
        row.get(RETRIES),
        Duration.ofMillis(row.get(RETRY_WAIT)),
        duration(row.get(TIME_LIMIT)));
  }

  private static @Nullable Long millis(@Nullable Duration duration) {
    return duration == null ? null : duration.toMillis();
  }

  private static @Nullable Duration duration(@Nullable Long millis) {
    return millis == null ? null : Duration.ofMillis(millis);
  }
}
