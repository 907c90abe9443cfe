package io.afterimage.internal.writeoptimized;

import com.google.common.collect.Lists;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.load.NativeScan;
import io.afterimage.internal.read.Relation;
import io.afterimage.internal.store.RequestCounts;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record3;
import org.jooq.RowN;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The store's one table. A record counts once its request is in effect.
 *
 * <p>Numbering the records of a native scan would hold it to one thread. So they are stored as one
 * package without numbers, and a record's number is its rank by row id within its request. Row ids
 * may change, but their order does not, and records only ever leave with their whole request.
 */
final class RecordTable {
  private static final Column ARRIVAL = new Column("_arrival", FieldType.BIGINT);
  private static final int REQUESTS_AT_ONCE = 500;

  private RecordTable() {}

  /** Lets the engine copy files into the table, on all its threads. */
  static void appendScanned(Work work, long request, NativeScan scan) {
    StoredObject store = work.store();
    scan.insert(
        work,
        work.table(Part.RECORDS),
        Sql.concat(store.columns(), List.of(Technical.REQUEST, Technical.PACKAGE, Technical.MODE)),
        scanned ->
            Sql.concat(
                store.fields().stream().map(scanned::value).toList(),
                List.of(Sql.number(request), Sql.number(1), scanned.mode())));
  }

  /**
   * The records of the requests that committed after one position and through another. One that has
   * no stored number has the number 0.
   */
  static Relation between(Work work, long after, long through) {
    Table<?> records = work.table(Part.RECORDS);
    return select(work, records, Sql.number(0), after, through);
  }

  /** The same records, each with its number. */
  static Relation numbered(Work work, long after, long through) {
    Columnar engine = work.dialect().columnar().orElse(null);
    if (engine == null) {
      return between(work, after, through);
    }
    // Ranked apart from the fields, so that a condition on those still narrows the scan.
    Table<?> records = work.table(Part.RECORDS);
    Table<?> requests = work.requests().inEffect(after, through).asTable("wanted");
    Field<Object> rowId = engine.rowId(records);
    Table<?> ranks =
        DSL.select(
                rowId.as(ARRIVAL.name()),
                DSL.rowNumber()
                    .over()
                    .partitionBy(Technical.REQUEST.in(records))
                    .orderBy(rowId)
                    .as(Technical.RECORD.name()))
            .from(records.join(requests).on(sameRequest(records, requests)))
            .where(Technical.RECORD.in(records).isNull())
            .asTable("ranks");
    Table<?> from = records.leftJoin(ranks).on(rowId.eq(ARRIVAL.in(ranks)));
    return select(work, from, Technical.RECORD.in(ranks), after, through);
  }

  /**
   * The table's rows, each with its number. Where every request's row ids have no gap, which is the
   * rule, a rank is a subtraction, and any stretch of the table can be read by itself.
   */
  static Extract withNumbers(Work work, List<Column> columns) {
    Table<?> records = work.table(Part.RECORDS);
    Extract stored = Extract.of(records, columns);
    Columnar engine = work.dialect().columnar().orElse(null);
    if (engine == null) {
      return stored;
    }
    Field<Object> rowId = engine.rowId(records);
    Field<Object> request = Technical.REQUEST.in(records);
    Field<Object> number = Technical.RECORD.in(records);
    List<Record3<Long, Long, Boolean>> scans =
        work.sql()
            .select(
                request.coerce(Long.class),
                DSL.min(rowId).coerce(Long.class),
                DSL.field("max({0}) - min({0}) + 1 = count(*)", Boolean.class, rowId))
            .from(records)
            .where(number.isNull())
            .groupBy(request)
            .fetch();
    if (scans.isEmpty()) {
      return stored;
    }
    if (!scans.stream().allMatch(Record3::value3)) {
      Table<?> ranked = numbered(work, 0, Long.MAX_VALUE).table();
      return new Extract(Sql.fields(columns, ranked), ranked, DSL.noCondition(), false);
    }
    Table<?> starts =
        DSL.values(
                scans.stream()
                    .map(
                        scan ->
                            DSL.row(List.of(Sql.number(scan.value1()), Sql.number(scan.value2()))))
                    .toArray(RowN[]::new))
            .as("_starts", Technical.REQUEST.name(), ARRIVAL.name());
    return new Extract(
            stored.values(),
            records.leftJoin(starts).on(sameRequest(records, starts)),
            DSL.noCondition(),
            true)
        .with(
            columns.indexOf(Technical.RECORD),
            DSL.coalesce(number, rowId.minus(ARRIVAL.in(starts)).plus(Sql.number(1))));
  }

  /** A value that rises with the arrival of a package's records, in this table or an alias. */
  static Field<Object> arrival(Work work, Table<?> records) {
    Field<Object> number = Technical.RECORD.in(records);
    return work.dialect()
        .columnar()
        .map(engine -> DSL.coalesce(number, engine.rowId(records)))
        .orElse(number);
  }

  /** Whether rows of two tables belong to one request. */
  static Condition sameRequest(Table<?> left, Table<?> right) {
    return Sql.sameKey(List.of(Technical.REQUEST), left, right);
  }

  /** Removes the records of these loads. */
  static void remove(Work work, List<Entry> loads) {
    Table<?> records = work.table(Part.RECORDS);
    for (List<Entry> some : Lists.partition(loads, REQUESTS_AT_ONCE)) {
      work.session().change(DSL.deleteFrom(records).where(Technical.ofRequests(records, some)));
    }
  }

  /** A finding for each request that has more or fewer records than it should. */
  static List<String> check(Work work) {
    Table<?> records = work.table(Part.RECORDS);
    Map<Long, Long> expected =
        new Positions(work).loads().stream().collect(Collectors.toMap(Entry::id, Entry::records));
    return RequestCounts.differences(records.getName(), expected, RequestCounts.in(work, records));
  }

  private static Relation select(
      Work work, Table<?> from, Field<Object> missingNumber, long after, long through) {
    Table<?> records = work.table(Part.RECORDS);
    Table<?> requests = work.requests().inEffect(after, through).asTable("requests");
    Table<?> visible =
        DSL.select(Sql.fields(work.store().columns(), records))
            .select(
                Technical.REQUEST.in(records),
                Technical.PACKAGE.in(records),
                DSL.coalesce(Technical.RECORD.in(records), missingNumber)
                    .as(Technical.RECORD.name()),
                Technical.MODE.in(records),
                Requests.PLACE.in(requests),
                arrival(work, records).as(ARRIVAL.name()))
            .from(from.join(requests).on(sameRequest(records, requests)))
            .asTable("visible");
    return new Relation(
        visible, Sql.fields(List.of(Requests.PLACE, Technical.PACKAGE, ARRIVAL), visible));
  }
}
