package io.afterimage.internal.writeoptimized;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.internal.load.Arrival;
import io.afterimage.model.Limits;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the semantic key of a {@code unique} store unique. No index can: the table also holds open
 * loads, and of two that share a key either may yet be given up.
 */
final class UniqueKeys {
  private final Work work;
  private final StoredObject store;
  private final List<StoredField> fields;
  private final List<Column> key;
  private final Table<?> records;

  UniqueKeys(Work work) {
    this.work = work;
    this.store = work.store();
    this.fields = fieldsOf(store);
    this.key = StoredField.columns(fields);
    this.records = work.table(Part.RECORDS);
  }

  /** With the request in it, it answers a look-up alone, and so even Derby prefers it to a scan. */
  static TableLayout.Index index(StoredObject store) {
    List<Column> key = StoredField.columns(fieldsOf(store));
    return new TableLayout.Index(
        key.size() < Limits.KEY_FIELDS ? Sql.concat(key, List.of(Technical.REQUEST)) : key, false);
  }

  /** Refuses a load that repeats a key. The store's lock keeps others from committing meanwhile. */
  void refuseRepeats(Arrival load) {
    if (store.definition().unique()) {
      refuseRepeatsWithin(load);
      refuseTakenKeys(load);
    }
  }

  /** A finding if a key that should be unique is not. */
  List<String> check() {
    if (!store.definition().unique()) {
      return List.of();
    }
    Table<?> visible = RecordTable.between(work, 0, Long.MAX_VALUE).table();
    return firstRepeated(visible, DSL.noCondition())
        .map(
            values ->
                records.getName() + " holds the unique key " + describe(values) + " more than once")
        .stream()
        .toList();
  }

  private void refuseRepeatsWithin(Arrival load) {
    firstRepeated(records, Technical.ofRequest(records, load.id()))
        .ifPresent(
            values -> {
              long first = arrivalOf(load, values, -1);
              throw refusal(
                  locate(load, arrivalOf(load, values, first)),
                  values,
                  "came before, at " + locate(load, first),
                  "Remove one of the two records");
            });
  }

  private void refuseTakenKeys(Arrival load) {
    Table<?> other = records.as("other");
    Table<?> standing = work.requests().inEffect(0, Long.MAX_VALUE).asTable("standing");
    Condition sameKey = Sql.sameKey(key, records, other);
    Field<Object> owner = Technical.REQUEST.in(other);
    Condition stands = owner.in(DSL.select(Technical.REQUEST.in(standing)).from(standing));
    // Planners that have no statistics of the new records turn an exists into a scan of the whole
    // table. Subqueries that yield a value leave them only the look-up, for each new record.
    Condition taken =
        work.dialect().columnar().isPresent()
            ? DSL.exists(DSL.selectOne().from(other).where(sameKey, stands))
            : isAny(
                other,
                sameKey
                    .and(owner.ne(Sql.number(load.id())))
                    .and(isAny(standing, RecordTable.sameRequest(standing, other))));
    firstKey(
            DSL.select(Sql.fields(key, records))
                .from(records)
                .where(Technical.ofRequest(records, load.id()), taken)
                .orderBy(RecordTable.arrival(work, records))
                .limit(DSL.inline(1)))
        .ifPresent(
            values -> {
              long request =
                  work.session()
                      .number(DSL.select(owner).from(other).where(hasKey(other, values), stands))
                      .orElseThrow();
              throw refusal(
                  locate(load, arrivalOf(load, values, -1)),
                  values,
                  "came before, with request " + request,
                  "Remove the record, or roll that request back");
            });
  }

  private static Condition isAny(Table<?> table, Condition condition) {
    return DSL.field(DSL.selectCount().from(table).where(condition)).gt(DSL.inline(0));
  }

  private Optional<List<@Nullable Object>> firstRepeated(Table<?> table, Condition condition) {
    return firstKey(
        DSL.select(Sql.fields(key, table))
            .from(table)
            .where(condition)
            .groupBy(Sql.fields(key, table))
            .having(DSL.count().gt(DSL.inline(1)))
            .orderBy(work.dialect().sortKeys(key, table))
            .limit(DSL.inline(1)));
  }

  private Optional<List<@Nullable Object>> firstKey(Select<?> keys) {
    return work.session().first(keys, key.stream().map(Column::type).toList());
  }

  /** The arrival of the load's first record with this key after another arrival. */
  private long arrivalOf(Arrival load, List<@Nullable Object> values, long after) {
    Field<Object> arrival = RecordTable.arrival(work, records);
    return work.session()
        .number(
            DSL.select(DSL.min(arrival))
                .from(records)
                .where(
                    Technical.ofRequest(records, load.id()),
                    hasKey(records, values),
                    arrival.gt(Sql.number(after))))
        .orElseThrow();
  }

  private String locate(Arrival load, long arrival) {
    Condition earlier = RecordTable.arrival(work, records).lt(Sql.number(arrival));
    return load.locate(
        work.session().count(records, Technical.ofRequest(records, load.id()).and(earlier)));
  }

  private Condition hasKey(Table<?> table, List<@Nullable Object> values) {
    return DSL.and(
        IntStream.range(0, key.size())
            .mapToObj(
                i ->
                    key.get(i)
                        .in(table)
                        .eq(work.dialect().literal(values.get(i), key.get(i).type())))
            .toList());
  }

  private String describe(List<@Nullable Object> values) {
    return StoredObject.describe(fields, values);
  }

  private RefusedException refusal(
      String place, List<@Nullable Object> values, String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.DUPLICATE_KEY,
        place
            + ": the key "
            + describe(values)
            + " "
            + cause
            + ", and "
            + store.name()
            + " is unique.\nNothing was loaded. "
            + wayOut
            + ".");
  }

  private static List<StoredField> fieldsOf(StoredObject store) {
    return store.definition().semanticKey().stream().map(store::field).toList();
  }
}
