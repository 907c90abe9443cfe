package io.afterimage.internal.catalog;

import com.google.common.collect.Maps;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.Monitor;
import io.afterimage.store.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Answers from the table of requests.
 *
 * @param named finds an object, or refuses its name
 * @param rebuildDue tells that of an object that has requests
 */
public record CatalogMonitor(
    Catalog catalog,
    BiFunction<Definitions, String, StoredObject> named,
    Predicate<Work> rebuildDue)
    implements Monitor {
  @Override
  public List<Activity> objects() {
    return catalog.readModel(
        (session, definitions) -> {
          Field<Long> newest = Tables.number("newest");
          Table<?> ends =
              DSL.select(DSL.max(Tables.POSITION).as(newest))
                  .from(Tables.REQUEST)
                  .groupBy(Tables.OBJECT_ID)
                  .asTable("ends");
          Map<Long, Entry> last =
              session
                  .sql()
                  .select(Entry.COLUMNS)
                  .from(Tables.REQUEST.join(ends).on(Tables.POSITION.eq(newest)))
                  .fetchMap(row -> row.get(Tables.OBJECT_ID), Entry::new);
          Backlogs backlogs = new Backlogs(session, definitions, last);
          return definitions.current().stream()
              .map(
                  store ->
                      new Activity(
                          store.name(),
                          Optional.ofNullable(last.get(store.id()))
                              .map(entry -> entry.toRequest(store.name()))
                              .orElse(null),
                          backlogs.of(store),
                          isRebuildDue(
                              new Work(session, store, definitions), last.get(store.id()))))
              .toList();
        });
  }

  /** The answer takes several statements, and changes only with the model or with a request. */
  private boolean isRebuildDue(Work work, @Nullable Entry last) {
    return last != null
        && work.definitions().recall(CatalogMonitor.class, last.id(), () -> rebuildDue.test(work));
  }

  @Override
  public Map<String, Long> heldRecords() {
    return catalog.readModel(
        (session, definitions) -> HeldRecords.counts(session.sql(), definitions.transfers().all()));
  }

  @Override
  public List<Request> requestsBefore(@Nullable String object, long id, int limit) {
    if (limit < 1) {
      throw new RefusedException(ErrorCode.NOT_APPLICABLE, "A limit must be at least 1.");
    }
    return catalog.readModel(
        (session, definitions) -> {
          Map<Long, StoredObject> objects =
              Maps.uniqueIndex(definitions.current(), StoredObject::id);
          return session
              .sql()
              .select(Entry.COLUMNS)
              .from(Tables.REQUEST)
              .where(
                  Tables.ID.lt(id),
                  object == null
                      ? DSL.noCondition()
                      : Tables.OBJECT_ID.eq(named.apply(definitions, object).id()))
              .orderBy(Tables.ID.desc())
              .limit(DSL.inline(limit))
              .fetch(Entry::new)
              .stream()
              .map(
                  entry ->
                      entry.toRequest(Objects.requireNonNull(objects.get(entry.object())).name()))
              .toList();
        });
  }

  @Override
  public List<Volume> volumes(Instant from, Duration period) {
    if (period.toMillis() < 1) {
      throw new RefusedException(ErrorCode.NOT_APPLICABLE, "A period must last a millisecond.");
    }
    Field<Long> start = Tables.number("period_start");
    Field<Long> loaded = Tables.number("loaded");
    Field<Long> took = Tables.number("took");
    Field<Long> into =
        Entry.COMMITTED.minus(DSL.inline(from.toEpochMilli())).mod(DSL.inline(period.toMillis()));
    Table<?> requests =
        DSL.select(
                Entry.COMMITTED.minus(into).as(start),
                DSL.when(Requests.LOGS, DSL.inline(0L)).otherwise(Entry.RECORDS).as(loaded),
                Entry.COMMITTED.minus(Entry.STARTED).as(took))
            .from(Tables.REQUEST)
            .where(Entry.COMMITTED.ge(from.toEpochMilli()))
            .asTable("periods");
    return catalog.readModel(
        (session, definitions) ->
            session
                .sql()
                .select(start, DSL.count(), DSL.sum(loaded), DSL.sum(took))
                .from(requests)
                .groupBy(start)
                .orderBy(start)
                .fetch(
                    row ->
                        new Volume(
                            Instant.ofEpochMilli(row.value1()),
                            row.value2(),
                            row.value3().longValue(),
                            Duration.ofMillis(row.value4().longValue()))));
  }
}
