package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.HELD;
import static io.afterimage.internal.catalog.Tables.HELD_CELL;
import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER_ID;

import com.google.common.base.Splitter;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.store.HeldRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The error stack of one transfer into the transaction's store. A record is on it while the request
 * that held it stands, and none that released it does. So a rollback need not know of it.
 */
public record HeldRecords(Work work, long transfer) {
  private static final Column OWN_ID = new Column("id", FieldType.BIGINT);
  static final List<Column> RECORD =
      List.of(
          OWN_ID,
          new Column("request_id", FieldType.BIGINT),
          new Column("released_by", FieldType.BIGINT),
          new Column("sent_fields", FieldType.TEXT),
          new Column("is_snapshot", FieldType.BOOLEAN),
          new Column("state", FieldType.TEXT),
          new Column("record_mode", FieldType.TEXT),
          new Column("conventions", FieldType.TEXT),
          new Column("cause", FieldType.TEXT),
          new Column("origin", FieldType.TEXT),
          new Column("is_edited", FieldType.BOOLEAN));
  static final List<Column> CELL =
      List.of(OWN_ID, new Column("name", FieldType.TEXT), new Column("cell", FieldType.TEXT));

  /** Those of the rows of {@link #select}: a record's columns, and one of its cells. */
  public static final List<FieldType> TYPES =
      Sql.concat(RECORD, CELL.subList(1, CELL.size())).stream().map(Column::type).toList();

  private static final Field<Long> RELEASED_BY = Tables.number("released_by");
  private static final Field<String> SENT = Entry.SENT;
  private static final Field<Boolean> IS_SNAPSHOT = Tables.truth("is_snapshot");
  private static final Field<Boolean> IS_EDITED = Tables.truth("is_edited");
  private static final Field<String> CAUSE = Tables.text("cause");
  private static final long DISCARDED = -1;

  /** Held records that follow one another, and whose loads are alike. */
  public record Batch(long first, long last, Held.Load load) {}

  /** Text for people, as the stack keeps it. */
  public static String forPeople(String text) {
    return Tables.shortened(text);
  }

  /** Makes records of the rows of {@link #select}. */
  public static Iterator<Held> gather(Iterator<@Nullable Object[]> rows) {
    PeekingIterator<@Nullable Object[]> rest = Iterators.peekingIterator(rows);
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Held computeNext() {
        if (!rest.hasNext()) {
          return endOfData();
        }
        @Nullable Object[] first = Objects.requireNonNull(rest.peek());
        Map<String, String> cells = new HashMap<>();
        while (rest.hasNext()
            && Pages.numberOf(Objects.requireNonNull(rest.peek())) == Pages.numberOf(first)) {
          @Nullable Object[] row = Objects.requireNonNull(rest.next());
          if (row[RECORD.size()] instanceof String field) {
            cells.put(field, text(row[RECORD.size() + 1]));
          }
        }
        return new Held(
            Pages.numberOf(first),
            (Long) Objects.requireNonNull(first[1]),
            load(text(first[3]), Boolean.TRUE.equals(first[4])),
            HeldRecord.State.valueOf(text(first[5])),
            text(first[6]),
            cells,
            text(first[7]),
            text(first[8]),
            text(first[9]));
      }
    };
  }

  /** The highest id that a record has ever had, or 0. */
  public long lastId() {
    return session().number(DSL.select(DSL.max(ID)).from(HELD).where(own())).orElse(0);
  }

  /** The highest id that the loads before one have given, or 0. */
  public long lastIdBefore(Entry load) {
    Select<Record1<Long>> before =
        DSL.select(ID)
            .from(Tables.REQUEST)
            .where(OBJECT_ID.eq(work.store().id()), Entry.PLACE.lt(load.place()));
    return session()
        .number(DSL.select(DSL.max(ID)).from(HELD).where(isHeld(), REQUEST_ID.in(before)))
        .orElse(0);
  }

  /** The requests of whose records any has been corrected or discarded. */
  public Set<Long> editedRequests() {
    return work.sql()
        .selectDistinct(REQUEST_ID)
        .from(HELD)
        .where(own(), IS_EDITED.eq(true))
        .fetchSet(REQUEST_ID);
  }

  /** Whether a load held back any record that has not been discarded. */
  boolean heldAny(Entry load) {
    return session()
            .count(HELD, DSL.and(own(), REQUEST_ID.eq(load.id()), RELEASED_BY.ne(DISCARDED)))
        > 0;
  }

  /** How many records it holds. */
  public long count() {
    return session().count(HELD, isHeld());
  }

  /** All records, in order, for {@link #gather}. */
  public Select<?> select() {
    return select(DSL.noCondition(), DSL.noCondition());
  }

  /** The records from one id to another, in order. The session is free between two of them. */
  public Iterator<Held> between(long first, long last) {
    return paged(ID.between(first, last));
  }

  /** The records whose ids a table has, in order. The session is free between two of them. */
  public Iterator<Held> among(Table<?> ids, Column id) {
    return paged(among(ID, ids, id));
  }

  /** The records of some few ids, in order. The session is free between two of them. */
  public Iterator<Held> among(Collection<Long> ids) {
    return paged(ID.in(ids));
  }

  /** All records, in as few batches as can be. */
  public List<Batch> batches() {
    List<Batch> batches = new ArrayList<>();
    for (var row :
        work.sql()
            .select(DSL.min(ID), DSL.max(ID), SENT, IS_SNAPSHOT)
            .from(HELD)
            .where(isHeld())
            .groupBy(REQUEST_ID, SENT, IS_SNAPSHOT)
            .orderBy(DSL.min(ID))
            .fetch()) {
      Held.Load load = load(row.value3(), row.value4());
      boolean joins = !batches.isEmpty() && batches.get(batches.size() - 1).load().equals(load);
      batches.add(
          new Batch(
              joins ? batches.remove(batches.size() - 1).first() : row.value1(),
              row.value2(),
              load));
    }
    return batches;
  }

  /** Starts to put records on the stack. */
  public HeldWriter writer() {
    return new HeldWriter(this);
  }

  /** Gives records the state and the cause that a table has for their ids. */
  public void restate(Table<?> verdicts, Column id, Column state, Column cause) {
    Condition same = id.in(verdicts).eq(DSL.field("{0}.{1}", HELD, ID));
    Function<Column, Field<String>> verdict =
        column ->
            DSL.field(DSL.select(column.in(verdicts)).from(verdicts).where(same))
                .coerce(String.class);
    session()
        .change(
            DSL.update(HELD)
                .set(Entry.STATE, verdict.apply(state))
                .set(CAUSE, verdict.apply(cause))
                .where(
                    own(),
                    verdict.apply(state).ne(Entry.STATE).or(verdict.apply(cause).ne(CAUSE))));
  }

  /**
   * Takes the records of a batch off the stack in the name of a request, but for those that stay.
   */
  public void release(Batch batch, Table<?> staying, Column id, long request) {
    session()
        .change(
            DSL.update(HELD)
                .set(RELEASED_BY, request)
                .where(isHeld(), ID.between(batch.first(), batch.last()))
                .andNotExists(
                    DSL.selectOne()
                        .from(staying)
                        .where(id.in(staying).eq(DSL.field("{0}.{1}", HELD, ID)))));
  }

  /** Takes the records of some few ids off the stack for good, and counts them. */
  public long discard(Collection<Long> ids) {
    return discard(ID.in(ids));
  }

  /** Takes all records off the stack for good, and counts them. */
  public long discardAll() {
    return discard(DSL.noCondition());
  }

  /**
   * Removes the records that no rollback can bring back, once the store has one more request. The
   * last id stays, so that none comes twice, and so does the note that a record was edited.
   */
  public void sweep() {
    Condition rolledBack = REQUEST_ID.in(work.requests().rolledBack());
    Condition purged =
        RELEASED_BY
            .between(1L, LogMarks.of(work).purgedThrough())
            .and(RELEASED_BY.notIn(work.requests().undone()));
    if (session().count(HELD, own().and(rolledBack.or(purged))) > 0) {
      dropCells(rolledBack.or(purged));
      session()
          .change(
              DSL.deleteFrom(HELD)
                  .where(own(), rolledBack.or(purged.and(IS_EDITED.eq(false))), ID.lt(lastId())));
    }
  }

  Session session() {
    return work.session();
  }

  /** The ids are the transfer's own, whatever its target. */
  Condition own() {
    return TRANSFER_ID.eq(transfer);
  }

  static Condition among(Field<Long> id, Table<?> ids, Column column) {
    return id.in(DSL.select(column.in(ids).coerce(Long.class)).from(ids));
  }

  static Field<Object> unquoted(Column column) {
    return DSL.field(DSL.unquotedName(column.name()));
  }

  private long discard(Condition chosen) {
    dropCells(isHeld().and(chosen));
    return session()
        .change(
            DSL.update(HELD)
                .set(RELEASED_BY, DISCARDED)
                .set(IS_EDITED, true)
                .set(CAUSE, "")
                .where(isHeld(), chosen));
  }

  private void dropCells(Condition ofRecords) {
    session()
        .change(
            DSL.deleteFrom(HELD_CELL)
                .where(own(), ID.in(DSL.select(ID).from(HELD).where(own(), ofRecords))));
  }

  /** How many records these transfers hold, by name, where they hold any. */
  static Map<String, Long> counts(DSLContext sql, List<StoredTransfer> transfers) {
    Map<List<Long>, Integer> held =
        sql.select(Tables.TRANSFER_ID, OBJECT_ID, DSL.count())
            .from(HELD)
            .where(
                isHeldDespite(DSL.select(ID).from(Tables.REQUEST).where(DSL.not(Requests.STANDS))))
            .groupBy(Tables.TRANSFER_ID, OBJECT_ID)
            .fetchMap(row -> List.of(row.value1(), row.value2()), row -> row.value3());
    Map<String, Long> counts = new TreeMap<>();
    for (StoredTransfer transfer : transfers) {
      Integer count = held.get(List.of(transfer.id(), transfer.targetId()));
      if (count != null) {
        counts.put(transfer.name(), count.longValue());
      }
    }
    return counts;
  }

  private Condition isHeld() {
    return DSL.and(own(), OBJECT_ID.eq(work.store().id()), isHeldDespite(work.requests().undone()));
  }

  private static Condition isHeldDespite(Select<Record1<Long>> undone) {
    return REQUEST_ID.notIn(undone).and(RELEASED_BY.eq(0L).or(RELEASED_BY.in(undone)));
  }

  private Iterator<Held> paged(Condition chosen) {
    return gather(
        new Pages(
            session(),
            new Pages.Source() {
              @Override
              public Select<?> numberAfter(long last) {
                return DSL.select(DSL.min(ID)).from(HELD).where(isHeld(), chosen, ID.gt(last));
              }

              @Override
              public Select<?> rows(long from, long to) {
                return select(chosen, ID.between(from, to));
              }

              @Override
              public List<FieldType> types() {
                return TYPES;
              }
            }));
  }

  private Select<?> select(Condition chosen, Condition page) {
    Table<?> records =
        DSL.select(named(RECORD)).from(HELD).where(isHeld(), chosen, page).asTable("held");
    Table<?> cells = DSL.select(named(CELL)).from(HELD_CELL).where(own(), page).asTable("cells");
    return DSL.select(Sql.fields(RECORD, records))
        .select(Sql.fields(CELL.subList(1, CELL.size()), cells))
        .from(records.leftJoin(cells).on(OWN_ID.in(records).eq(OWN_ID.in(cells))))
        .orderBy(OWN_ID.in(records));
  }

  private static List<Field<Object>> named(List<Column> columns) {
    return columns.stream().map(column -> unquoted(column).as(column.name())).toList();
  }

  private static Held.Load load(String sent, boolean isSnapshot) {
    return new Held.Load(
        Set.copyOf(Splitter.on(',').omitEmptyStrings().splitToList(sent)), isSnapshot);
  }

  private static String text(@Nullable Object value) {
    return Objects.toString(value, "");
  }
}
