package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.FILE;
import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.ORDINAL;
import static io.afterimage.internal.catalog.Tables.POSITION;
import static io.afterimage.internal.catalog.Tables.REQUEST;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;

import com.google.common.collect.Lists;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Column;
import io.afterimage.model.FieldType;
import io.afterimage.store.Counts;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.OrderField;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * One store's committed requests. They commit under the store's lock, so positions are in the order
 * of commits. All but loads also draw their id under it, so among those, ids have that order too.
 */
public final class Requests {
  /** See {@link Entry#place}. */
  public static final Column PLACE = new Column("_place", FieldType.BIGINT);

  private static final Field<String> DIGEST = Tables.text("digest");
  static final Condition STANDS =
      Entry.STATE.in(Request.State.WAITING.name(), Request.State.DONE.name());
  static final Condition LOGS =
      Entry.KIND.notIn(Request.Kind.LOAD.name(), Request.Kind.SNAPSHOT.name());
  private static final int IDS_AT_ONCE = 500;

  private final Work work;
  private final Condition own;

  Requests(Work work) {
    this.work = work;
    this.own = OBJECT_ID.eq(work.store().id());
  }

  /** The requests of all objects, in the order of their commits. */
  public static List<Request> ofAll(DSLContext sql, List<StoredObject> objects) {
    Map<Long, String> names =
        objects.stream().collect(Collectors.toMap(StoredObject::id, StoredObject::name));
    return sql.select(Entry.COLUMNS).from(REQUEST).orderBy(POSITION).fetch(Entry::new).stream()
        .map(entry -> entry.toRequest(Objects.requireNonNull(names.get(entry.object()))))
        .toList();
  }

  /** Gives the request its position and its entry. It is committed with the transaction. */
  public Entry enter(Draft draft) {
    long position = work.session().next(Tables.POSITIONS);
    Map<Field<?>, @Nullable Object> values = draft.values();
    values.put(OBJECT_ID, work.store().id());
    values.put(POSITION, position);
    values.putIfAbsent(Entry.PLACE, position);
    values.put(Entry.MODEL_VERSION, work.store().version());
    values.put(Entry.COMMITTED, System.currentTimeMillis());
    work.sql().insertInto(REQUEST).set(values).execute();
    work.session().entered(work.store().id(), draft.id());
    int ordinal = 0;
    for (String digest : draft.digests()) {
      work.sql()
          .insertInto(FILE, OBJECT_ID, REQUEST_ID, ORDINAL, DIGEST)
          .values(work.store().id(), draft.id(), ordinal++, digest)
          .execute();
    }
    return get(draft.id());
  }

  /** All of them, in the order of their commits. */
  public List<Entry> all() {
    return where(DSL.noCondition(), POSITION);
  }

  /** The loads in the queue, in the order in which they will fold. */
  public List<Entry> waiting() {
    return where(Entry.STATE.eq(Request.State.WAITING.name()), Entry.PLACE);
  }

  /** The loads whose effect a request first logged, in the order in which they folded. */
  public List<Entry> activatedBy(long request) {
    return where(Entry.ACTIVATION.eq(request), Entry.PLACE);
  }

  /** The loads that have or had their place in an activation, in the order in which they fold. */
  public List<Entry> inStep(long activation) {
    return where(Entry.STEP.eq(activation), Entry.PLACE);
  }

  /** The loads whose place a load has taken. */
  public List<Entry> replacedBy(long load) {
    return where(
        Entry.REPLACED_BY.eq(load).and(Entry.STATE.eq(Request.State.REPLACED.name())), Entry.PLACE);
  }

  /** The requests that committed after a position, in order. */
  public List<Entry> after(long position) {
    return where(POSITION.gt(position), POSITION);
  }

  /** The store's request of this id, if it has one. */
  public Optional<Entry> find(long id) {
    return where(ID.eq(id), POSITION).stream().findFirst();
  }

  /** The store's request of this id; refused if it has none. */
  public Entry get(long id) {
    return find(id).orElseThrow(() -> unknown(id));
  }

  /** The position of any object's request; refused if there is none. */
  public long positionOf(long id) {
    return work.sql()
        .select(POSITION)
        .from(REQUEST)
        .where(ID.eq(id))
        .fetchOptional(POSITION)
        .orElseThrow(() -> unknown(id));
  }

  /** The last request at or before a position. */
  public Optional<Entry> lastThrough(long position) {
    return first(POSITION.le(position), POSITION.desc());
  }

  /** The id of the last request at or before a position that is no load, or 0. */
  public long lastLoggedThrough(long position) {
    return first(LOGS.and(POSITION.le(position)), POSITION.desc()).map(Entry::id).orElse(0L);
  }

  /** The id of the first request above an id that is no load. */
  public Optional<Long> firstLoggedAfter(long id) {
    return first(LOGS.and(ID.gt(id)), POSITION.asc()).map(Entry::id);
  }

  /** The standing loads that carry a caller's id. */
  public List<Entry> standingWithLoadId(String loadId) {
    return where(STANDS.and(Entry.LOAD_ID.eq(loadId)), POSITION);
  }

  /** The standing loads that brought a file with this digest. */
  public List<Entry> standingWithDigest(String digest) {
    return where(
        STANDS.and(ID.in(DSL.select(REQUEST_ID).from(FILE).where(own, DIGEST.eq(digest)))),
        POSITION);
  }

  /** The newest standing request that a transfer made. */
  public Optional<Entry> lastStandingOf(long transfer) {
    Condition readsSource =
        Entry.SOURCE_REQUEST.isNull().or(Entry.SOURCE_REQUEST.ne(Draft.ERROR_STACK));
    return first(STANDS.and(Tables.TRANSFER_ID.eq(transfer)).and(readsSource), POSITION.desc());
  }

  /** The ids of those that a transfer made. */
  Select<Record1<Long>> ofTransfer(long transfer) {
    return DSL.select(ID).from(REQUEST).where(own, Tables.TRANSFER_ID.eq(transfer));
  }

  /** The ids of those that were rolled back or replaced. */
  Select<Record1<Long>> undone() {
    return DSL.select(ID).from(REQUEST).where(own, STANDS.not());
  }

  /** The ids of those that were rolled back. */
  Select<Record1<Long>> rolledBack() {
    return DSL.select(ID)
        .from(REQUEST)
        .where(own, Entry.STATE.eq(Request.State.ROLLED_BACK.name()));
  }

  /** The digests of a load's files, in order. */
  public List<String> digestsOf(Entry load) {
    return work.sql()
        .select(DIGEST)
        .from(FILE)
        .where(own, REQUEST_ID.eq(load.id()))
        .orderBy(ORDINAL)
        .fetch(DIGEST);
  }

  /**
   * A table to join: {@link Technical#REQUEST} and {@link #PLACE} of each request in effect that
   * committed after one position and through another.
   */
  public Select<?> inEffect(long after, long through) {
    return DSL.select(ID.as(Technical.REQUEST.name()), Entry.PLACE.as(PLACE.name()))
        .from(REQUEST)
        .where(
            OBJECT_ID.eq(DSL.inline(work.store().id())),
            Entry.STATE.eq(DSL.inline(Request.State.DONE.name())),
            POSITION.gt(DSL.inline(after)),
            POSITION.le(DSL.inline(through)));
  }

  /** Notes what a load did to the rows, where it is applied as it commits. */
  public void setCounts(Entry load, Counts counts) {
    update(List.of(load), Entry.columnsOf(counts));
  }

  /** Gives requests a new state. */
  public void setState(List<Entry> entries, Request.State state) {
    update(entries, Map.of(Entry.STATE, state.name()));
  }

  /** Notes that loads have left the queue for the active table. */
  public void setActivated(List<Entry> loads, long activation, long step, boolean kept) {
    update(
        loads,
        Map.of(
            Entry.STATE,
            Request.State.DONE.name(),
            Entry.ACTIVATION,
            activation,
            Entry.STEP,
            step,
            Entry.KEPT,
            kept));
    // What they replaced while it waited would be folded there too, if it were restored.
    for (Entry load : loads) {
      if (load.target() != 0) {
        work.sql()
            .update(REQUEST)
            .set(Entry.STEP, step)
            .where(
                own,
                Entry.PLACE.eq(load.place()),
                Entry.STEP.isNull(),
                Entry.STATE.eq(Request.State.REPLACED.name()))
            .execute();
      }
    }
  }

  /** Notes whether the records of loads are among the kept ones. */
  public void setKept(List<Entry> loads, boolean kept) {
    update(loads, Map.of(Entry.KEPT, kept));
  }

  /** Notes which load takes the place of these. */
  public void setReplacedBy(List<Entry> loads, long replacement) {
    update(loads, Map.of(Entry.REPLACED_BY, replacement));
  }

  /** What callers see of the store's requests from a position on. */
  public Receipt receiptFrom(Entry first) {
    return new Receipt(
        after(first.position() - 1).stream()
            .map(entry -> entry.toRequest(work.store().name()))
            .toList(),
        false);
  }

  private void update(List<Entry> entries, Map<Field<?>, Object> values) {
    for (List<Entry> some : Lists.partition(entries, IDS_AT_ONCE)) {
      work.sql()
          .update(REQUEST)
          .set(values)
          .where(own, ID.in(some.stream().map(Entry::id).toList()))
          .execute();
    }
  }

  private List<Entry> where(Condition condition, OrderField<?> order) {
    return work.sql()
        .select(Entry.COLUMNS)
        .from(REQUEST)
        .where(own, condition)
        .orderBy(order)
        .fetch(Entry::new);
  }

  private Optional<Entry> first(Condition condition, OrderField<?> order) {
    return work.sql()
        .select(Entry.COLUMNS)
        .from(REQUEST)
        .where(own, condition)
        .orderBy(order)
        .limit(DSL.inline(1))
        .fetchOptional(Entry::new);
  }

  private RefusedException unknown(long id) {
    String store = work.store().name();
    return new RefusedException(
        ErrorCode.NOT_FOUND,
        store + " has no request " + id + ". `requests " + store + "` lists those that it has.");
  }
}
