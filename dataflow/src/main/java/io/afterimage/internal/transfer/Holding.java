package io.afterimage.internal.transfer;

import com.google.common.collect.Maps;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Held;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.HeldWriter;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.store.HeldRecord;
import io.afterimage.store.RecordMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Writes one load of a transfer, and puts on the error stack what that cannot take yet. */
final class Holding {
  private final Passage passage;
  private final Mapping mapping;
  private final Session session;
  private final Incoming incoming;
  private final Arrival arrival;
  private final HeldRecords stack;
  private final RecordKey key;
  private final Held.Load load;
  private long lastId;

  Holding(Passage passage, Incoming incoming, Arrival arrival) {
    this.passage = passage;
    this.mapping = passage.mapping();
    this.session = passage.work().session();
    this.incoming = incoming;
    this.arrival = arrival;
    this.stack = new HeldRecords(passage.work(), mapping.transfer().id());
    this.key = new RecordKey(mapping);
    this.load = new Held.Load(incoming.sent(), arrival.options().isSnapshot());
  }

  /** Writes the records that go on, and counts them. */
  long write() {
    Screening screening =
        new Screening(
            passage,
            incoming.records(),
            read -> load.isSnapshot() ? Sql.number(1) : read.get(Packages.NUMBER));
    refuseTooMany(screening);
    new PassRates(passage.work(), mapping.transfer().id()).save(arrival.id(), screening.counts());
    stack.sweep();
    Optional<Entry> replaced = arrival.options().replaced().map(passage.work().requests()::get);
    Layer ahead =
        Unstacked.keys(passage, replaced.map(stack::lastIdBefore).orElse(Long.MAX_VALUE))
            .orElse(null);
    if (screening.badCount() == 0 && ahead == null) {
      return passage.write(arrival, screening.results(null));
    }
    Layer heldKeys = screening.heldKeys(ahead);
    Verdicts verdicts = screening.verdicts(heldKeys);
    if (verdicts.count() > 0 || load.isSnapshot()) {
      replaced.ifPresent(old -> refuseUnderLaterLoads(old, screening));
    }
    lastId = stack.lastId();
    HeldWriter writer = stack.writer();
    if (verdicts.count() > 0) {
      incoming
          .originals()
          .handOver(
              verdicts,
              (verdict, sent) -> writer.add(held(verdict.state(), verdict.cause(), sent)));
    }
    if (load.isSnapshot() && ahead != null) {
      holdDeletions(ahead, screening.keyed(), writer);
    }
    writer.finish();
    long written = passage.write(arrival, screening.results(verdicts));
    return load.isSnapshot() ? written + keep(heldKeys) : written;
  }

  private void refuseTooMany(Screening screening) {
    int most = mapping.transfer().definition().quality().errors();
    long bad = screening.badCount();
    if (bad > most) {
      throw refusal(
          "%s has %d bad %s, and errors allows %d. The first is %s"
              .formatted(
                  incoming.name(),
                  bad,
                  bad == 1 ? "record" : "records",
                  most,
                  screening.firstBad(false).orElseThrow()),
          "Correct the records, or raise errors and apply the model again");
    }
    if (bad > 0 && load.isSnapshot()) {
      screening
          .firstBad(true)
          .ifPresent(
              first -> {
                throw refusal(
                    first + ". Without its key, a snapshot cannot tell which row to keep",
                    "Correct the record");
              });
    }
  }

  /** A record that was held back there would later be loaded over newer ones. */
  private void refuseUnderLaterLoads(Entry replaced, Screening screening) {
    if (passage.work().requests().all().stream()
        .anyMatch(
            other ->
                other.transfer() == replaced.transfer()
                    && other.stands()
                    && other.place() > replaced.place())) {
      throw refusal(
          screening.firstBad(false).orElse(incoming.name() + " would have to wait for held records")
              + ". Nothing can be held back in the place of request "
              + replaced.id()
              + ", under later loads",
          "Correct the records, or roll the later loads back first");
    }
  }

  /** That a snapshot lacks a held key is a later record of that key, too. */
  private void holdDeletions(Layer ahead, Layer sent, HeldWriter writer) {
    List<Column> number = List.of(Packages.NUMBER);
    Layer keys = sent.select(key.columns(), Map.of(), DSL.noCondition()).apart(session.dialect());
    Table<?> present = session.scratch(key.columns());
    Table<?> held = ahead.table().as("ahead");
    session.insert(
        present,
        key.columns(),
        DSL.selectDistinct(Sql.fields(key.columns(), held))
            .from(keys.table().join(held).on(Sql.sameKey(key.columns(), keys.table(), held))));
    session.indexScratch(present, key.columns());
    Table<?> lacking = session.scratch(number);
    session.insert(
        lacking,
        number,
        DSL.select(DSL.max(Packages.NUMBER.in(held)))
            .from(held)
            .whereNotExists(
                DSL.selectOne().from(present).where(Sql.sameKey(key.columns(), present, held)))
            .groupBy(Sql.fields(key.columns(), held)));
    session.indexScratch(lacking, number);
    Set<String> needed =
        new StoredValues(mapping.target().definition())
            .required().stream()
                .flatMap(field -> mapping.assignment(field.name()).stream())
                .flatMap(one -> one.value().reads().stream())
                .collect(Collectors.toSet());
    String deletion = RecordMode.DELETE.code();
    stack
        .among(lacking, Packages.NUMBER)
        .forEachRemaining(
            last -> {
              if (!last.mode().equals(deletion)) {
                Map<String, String> cells = Maps.filterKeys(last.cells(), needed::contains);
                writer.add(
                    held(
                        HeldRecord.State.WAITING,
                        Verdicts.WAITS,
                        new Incoming.Sent(
                            deletion,
                            cells,
                            last.conventions(),
                            "missing from " + incoming.name())));
              }
            });
  }

  /** Writes a record for each held key that keeps its row as it is. */
  private long keep(Layer heldKeys) {
    Layer read = incoming.records();
    long last =
        session.number(DSL.select(DSL.max(read.get(Packages.NUMBER))).from(read.table())).orElse(0);
    Layer numbered = heldKeys.numbered(Packages.NUMBER);
    Map<Column, Field<Object>> values = new LinkedHashMap<>();
    for (Assignment assignment : key.assignments()) {
      values.put(assignment.field().column(), numbered.get(key.columns().get(values.size())));
    }
    values.put(Packages.NUMBER, numbered.get(Packages.NUMBER).plus(Sql.number(last)));
    values.put(Technical.MODE, Sql.text(Technical.KEEP));
    Work work = passage.work();
    return Packages.write(
        work,
        work.store().intake(),
        arrival.id(),
        key.assignments(),
        numbered.select(List.of(), values, DSL.noCondition()));
  }

  private Held held(HeldRecord.State state, String cause, Incoming.Sent sent) {
    Incoming.Sent kept = KeptCells.storable(sent);
    return new Held(
        ++lastId,
        arrival.id(),
        load,
        state,
        kept.mode(),
        kept.cells(),
        kept.conventions(),
        cause,
        kept.origin());
  }

  private RefusedException refusal(String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.BAD_RECORD,
        "transfer "
            + mapping.name()
            + ": "
            + cause
            + ".\n"
            + new Origin(mapping).outcome()
            + " "
            + wayOut
            + ".");
  }
}
