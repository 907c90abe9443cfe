package io.afterimage.internal.standard;

import com.google.common.collect.Lists;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.store.RequestCounts;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Moves the records of loads between the queue and the kept loads. */
record LoadShelves(Work work) {
  private static final int LOADS_AT_ONCE = 500;

  /** Copies records to the kept loads from a table that has the queue's columns. */
  void keep(List<Entry> loads, Table<?> source) {
    copy(loads, source, work.table(Part.KEPT));
  }

  /** Takes loads out of the queue, and keeps them. */
  void shelve(List<Entry> loads) {
    keep(loads, work.table(Part.QUEUE));
    remove(loads, Part.QUEUE);
    work.requests().setKept(loads, true);
  }

  /** Puts kept loads back in the queue. */
  void requeue(List<Entry> loads) {
    copy(loads, work.table(Part.KEPT), work.table(Part.QUEUE));
    forget(loads);
  }

  /** Drops kept loads. */
  void forget(List<Entry> loads) {
    remove(loads, Part.KEPT);
    work.requests().setKept(loads, false);
  }

  void remove(List<Entry> loads, Part part) {
    if (!loads.isEmpty()) {
      work.session()
          .change(
              DSL.deleteFrom(work.table(part))
                  .where(Technical.ofRequests(work.table(part), loads)));
    }
  }

  /** Lets the before images that carry a sum make their rows without it. */
  void markRowsMadeBy(StoredField field) {
    List<Entry> summing =
        work.requests().all().stream()
            .filter(
                entry -> entry.isLoad() && (entry.kept() || entry.state() == Request.State.WAITING))
            .filter(load -> load.sent().get(field.id()) == UpdateRule.SUM)
            .toList();
    for (List<Entry> loads : Lists.partition(summing, LOADS_AT_ONCE)) {
      for (Table<?> shelf : List.of(work.table(Part.QUEUE), work.table(Part.KEPT))) {
        work.session()
            .change(
                DSL.update(shelf)
                    .set(Map.of(Technical.MODE.field(), Sql.text(Technical.MAKES_ROW)))
                    .where(
                        Technical.ofRequests(shelf, loads),
                        Technical.hasMode(shelf, RecordMode.BEFORE),
                        field.column().in(shelf).isNotNull()));
      }
    }
  }

  /** Whether both tables hold the records that the catalog says they do. */
  List<String> check() {
    List<Entry> all = work.requests().all();
    return Sql.concat(
        check(
            "the queue",
            Part.QUEUE,
            all.stream().filter(entry -> entry.state() == Request.State.WAITING)),
        check("the table of kept loads", Part.KEPT, all.stream().filter(Entry::kept)));
  }

  private List<String> check(String name, Part part, Stream<Entry> loads) {
    return RequestCounts.differences(
        name,
        loads.collect(Collectors.toMap(Entry::id, Entry::records)),
        RequestCounts.in(work, work.table(part)));
  }

  private void copy(List<Entry> loads, Table<?> from, Table<?> to) {
    if (!loads.isEmpty()) {
      List<Column> columns = Sql.concat(work.store().columns(), Technical.ALL);
      work.session()
          .insert(
              to,
              columns,
              DSL.select(Sql.fields(columns, from))
                  .from(from)
                  .where(Technical.ofRequests(from, loads)));
    }
  }
}
