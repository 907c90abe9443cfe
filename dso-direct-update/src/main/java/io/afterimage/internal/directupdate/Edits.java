package io.afterimage.internal.directupdate;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.ObjectLoad;
import io.afterimage.model.FieldType;
import io.afterimage.store.DirectUpdateStore;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A batch, which streams to the queue as a load does. An edit's verb travels as its record mode:
 * the fold sets the sent fields for each of the three that do not delete.
 */
record Edits(ObjectLoad load) implements DirectUpdateStore.Batch {
  private static final RecordMode INSERT = RecordMode.NEW;
  private static final RecordMode UPDATE = RecordMode.ADDITIVE;
  private static final RecordMode UPSERT = RecordMode.AFTER;

  /** An edit that cannot be made, with its number in the batch from 1. */
  private record Fault(long number, boolean inserts, List<@Nullable Object> key) {}

  @Override
  public Edits insert(Object record) {
    return add(INSERT, record);
  }

  @Override
  public Edits update(Object record) {
    return add(UPDATE, record);
  }

  @Override
  public Edits upsert(Object record) {
    return add(UPSERT, record);
  }

  @Override
  public Edits delete(Object... key) {
    load.delete(key);
    return this;
  }

  @Override
  public Receipt commit() {
    return load.commit();
  }

  @Override
  public void close() {
    load.close();
  }

  /** Refuses a batch at its first insert of a key that is there, or update of one that is not. */
  static void check(Work work, Arrival batch) {
    Fault fault = firstFault(work, batch.id());
    if (fault != null) {
      throw new RefusedException(
          fault.inserts() ? ErrorCode.DUPLICATE_KEY : ErrorCode.NOT_FOUND,
          "Edit "
              + fault.number()
              + " of the batch "
              + (fault.inserts() ? "inserts" : "updates")
              + " the key "
              + work.store().describeKey(fault.key())
              + ", but "
              + work.store().name()
              + (fault.inserts() ? " has" : " lacks")
              + " it by then.\nNothing changed. Use upsert, or leave that edit out.");
    }
  }

  private Edits add(RecordMode verb, Object record) {
    load.add(RecordMode.AFTER, verb, record);
    return this;
  }

  /** Walks each key's edits in order. SQL would need a window, which not every engine has. */
  private static @Nullable Fault firstFault(Work work, long request) {
    Table<?> queue = work.table(Part.QUEUE);
    Condition own = Technical.ofRequest(queue, request);
    if (work.session().count(queue, own.and(Technical.hasMode(queue, INSERT, UPDATE))) == 0) {
      return null;
    }
    List<Column> key = work.store().key();
    State.Lookup stored = State.active(work).lookUp(queue, queue, "stored");
    Select<?> edits =
        DSL.select(Sql.fields(key, queue))
            .select(
                Technical.MODE.in(queue),
                Technical.ordinal(work.dialect(), queue),
                work.dialect().cast(Sql.flag(stored.side().present()), FieldType.INTEGER))
            .from(stored.from())
            .where(own)
            .orderBy(Sql.fields(Sql.concat(key, Technical.ADDRESS), queue));
    List<FieldType> types =
        Sql.concat(
            key.stream().map(Column::type).toList(),
            List.of(Technical.MODE.type(), FieldType.BIGINT, FieldType.INTEGER));
    try (Cursor cursor = work.session().cursor(edits, types)) {
      return firstFault(cursor, key.size());
    }
  }

  private static @Nullable Fault firstFault(Cursor edits, int keySize) {
    Fault first = null;
    List<@Nullable Object> previous = List.of();
    boolean present = false;
    for (@Nullable Object[] row = edits.next(); row != null; row = edits.next()) {
      List<@Nullable Object> key = Arrays.asList(row).subList(0, keySize);
      RecordMode verb =
          RecordMode.ofCode((String) Objects.requireNonNull(row[keySize])).orElseThrow();
      long number = (Long) Objects.requireNonNull(row[keySize + 1]);
      if (!key.equals(previous)) {
        present = Objects.equals(row[keySize + 2], 1);
      }
      if (verb == (present ? INSERT : UPDATE) && (first == null || number < first.number())) {
        first = new Fault(number, present, key);
      }
      present = !verb.deletes();
      previous = key;
    }
    return first;
  }
}
