package io.afterimage.internal.catalog;

import com.google.common.collect.Maps;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Monitor.Taker;
import io.afterimage.store.Request;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record4;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Finds what waits for an activation, a transfer or a subscriber, in all objects at once. */
final class Backlogs {
  private static final Field<Long> IMAGES =
      Entry.ADDED.plus(Entry.CHANGED).plus(Entry.CHANGED).plus(Entry.DELETED);

  private final Session session;
  private final Definitions definitions;
  private final Map<Long, Entry> last;
  private final Map<Long, Record4<Long, Integer, BigDecimal, Long>> queues;
  private final Map<Long, List<StoredTransfer>> leaving;
  private final Map<Long, List<TransferPosition>> positions;
  private final Map<Long, Long> placesTaken;
  private final Set<Long> subscribed;

  /** Those of objects whose last requests are these. */
  Backlogs(Session session, Definitions definitions, Map<Long, Entry> last) {
    this.session = session;
    this.definitions = definitions;
    this.last = last;
    DSLContext sql = session.sql();
    this.positions = TransferPosition.byTarget(sql);
    this.placesTaken = placesTaken(sql);
    this.subscribed =
        sql.selectDistinct(Tables.OBJECT_ID).from(Tables.SUBSCRIBER).fetchSet(Tables.OBJECT_ID);
    this.queues =
        Maps.uniqueIndex(
            sums(Entry.RECORDS, Entry.STATE.eq(Request.State.WAITING.name())), Record4::value1);
    this.leaving =
        definitions.transfers().all().stream()
            .collect(Collectors.groupingBy(StoredTransfer::sourceId));
  }

  List<Backlog> of(StoredObject store) {
    List<Backlog> backlogs = new ArrayList<>();
    Optional.ofNullable(queues.get(store.id()))
        .ifPresent(queue -> backlogs.add(backlog(Taker.ACTIVATION, store.name(), queue)));
    Work work = new Work(session, store, definitions);
    transfers(work)
        .forEach((name, position) -> backlogs.addAll(after(store, position, Taker.TRANSFER, name)));
    if (subscribed.contains(store.id())) {
      for (Subscriber subscriber : Subscriber.all(work)) {
        long position = subscriber.hasAcknowledged() ? subscriber.position() : 0;
        backlogs.addAll(after(store, position, Taker.SUBSCRIBER, subscriber.name()));
      }
    }
    return backlogs;
  }

  /** For each transfer out of a write-optimized store, the place of the last load that it took. */
  private static Map<Long, Long> placesTaken(DSLContext sql) {
    Field<Long> taker = Tables.number("taker");
    Field<Long> taken = Tables.number("taken");
    Table<?> takings =
        DSL.select(Tables.TRANSFER_ID.as(taker), Entry.SOURCE_REQUEST.as(taken))
            .from(Tables.REQUEST)
            .where(Requests.STANDS, Entry.SOURCE_REQUEST.gt(0L))
            .asTable("takings");
    return sql.select(taker, DSL.max(Entry.PLACE))
        .from(takings.join(Tables.REQUEST).on(Tables.ID.eq(taken)))
        .groupBy(taker)
        .fetchMap(row -> row.value1(), row -> row.value2());
  }

  /** How far each delta transfer has read, with no statement of its own. */
  private Map<String, Long> transfers(Work work) {
    Map<String, Long> read = new TreeMap<>();
    for (StoredTransfer transfer : leaving.getOrDefault(work.store().id(), List.of())) {
      if (transfer.derives(work.store())) {
        read.put(
            transfer.name(),
            positions.getOrDefault(transfer.targetId(), List.of()).stream()
                .filter(
                    at -> at.transferId() == transfer.id() && at.sourceId() == transfer.sourceId())
                .mapToLong(TransferPosition::position)
                .findFirst()
                .orElse(0));
      } else if (transfer.definition().mode() == TransferDefinition.Mode.DELTA) {
        read.put(transfer.name(), placesTaken.getOrDefault(transfer.id(), 0L));
      }
    }
    return read;
  }

  private List<Backlog> after(StoredObject store, long position, Taker taker, String name) {
    Entry newest = last.get(store.id());
    if (newest == null || newest.position() <= position) {
      return List.of();
    }
    boolean logs = store.definition().type() == StoreType.STANDARD;
    Field<Long> records = logs ? IMAGES : Entry.RECORDS;
    Condition later =
        DSL.and(
            Tables.OBJECT_ID.eq(store.id()),
            // A transfer takes loads by their places, which differ from positions for replacements.
            (logs || taker == Taker.SUBSCRIBER ? Tables.POSITION : Entry.PLACE).gt(position),
            records.gt(0L),
            logs ? Requests.LOGS : DSL.not(Requests.LOGS).and(Requests.STANDS));
    return sums(records, later).stream().map(sums -> backlog(taker, name, sums)).toList();
  }

  private List<Record4<Long, Integer, BigDecimal, Long>> sums(
      Field<Long> records, Condition which) {
    return session
        .sql()
        .select(Tables.OBJECT_ID, DSL.count(), DSL.sum(records), DSL.min(Entry.COMMITTED))
        .from(Tables.REQUEST)
        .where(which)
        .groupBy(Tables.OBJECT_ID)
        .fetch();
  }

  private static Backlog backlog(
      Taker taker, String name, Record4<Long, Integer, BigDecimal, Long> sums) {
    return new Backlog(
        taker, name, sums.value2(), sums.value3().longValue(), Instant.ofEpochMilli(sums.value4()));
  }
}
