package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.FieldType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Loads the held records of a transfer that have become free, one request for each batch. */
record Retry(Catalog catalog, Work work, LoadTarget target, Mapping mapping, Functions functions) {
  /** The slice of a snapshot that is the truth about its own keys, and says nothing of others. */
  private static final String NO_OTHER_KEYS = "1 = 0";

  List<Request> run() {
    HeldRecords stack = new HeldRecords(work, mapping.transfer().id());
    if (stack.lastId() == 0) {
      return List.of();
    }

    List<Request> made = new ArrayList<>();
    stack.batches().forEach(batch -> made.addAll(work.session().scoped(() -> run(stack, batch))));
    return made;
  }

  private List<Request> run(HeldRecords stack, HeldRecords.Batch batch) {
    boolean isSnapshot = batch.load().isSnapshot();
    Passage passage = new Passage(work, mapping, functions, batch.load().sent());
    Layer read = Unstacked.records(work, mapping, batch.first(), batch.last()).orElseThrow();
    Screening screening =
        new Screening(
            passage,
            read,
            records -> records.get(isSnapshot ? HeldIntake.HELD_BY : Packages.NUMBER));
    Verdicts verdicts =
        screening.verdicts(
            screening.heldKeys(Unstacked.keys(passage, batch.first() - 1).orElse(null)));
    stack.restate(verdicts.table(), Packages.NUMBER, Verdicts.STATE, Verdicts.CAUSE);
    if (verdicts.count() == work.session().count(read.table(), DSL.noCondition())) {
      return List.of();
    }
    LoadOptions options =
        isSnapshot ? LoadOptions.defaults().snapshot().allowMassDelete() : LoadOptions.defaults();
    Arrival arrival = Arrival.ofTransfer(catalog, work, target, options);
    Layer free = screening.results(verdicts);
    boolean adds =
        passage.assignments().stream().anyMatch(one -> one.update() != UpdateRule.OVERWRITE);
    arrival.counted(
        List.of(passage.write(arrival, isSnapshot && adds ? ofNewestSnapshots(free) : free)));
    arrival.draft().retry().detail("transfer " + mapping.name() + ", from the error stack");
    if (isSnapshot) {
      arrival.draft().condition(NO_OTHER_KEYS);
    }
    stack.release(batch, verdicts.table(), Packages.NUMBER, arrival.id());
    return target.commit(work, arrival).requests();
  }

  /**
   * Each snapshot starts a key's sums afresh, so only the last one counts, and any deletion before
   * it.
   */
  private Layer ofNewestSnapshots(Layer free) {
    Layer records = free.staged(work.session());
    List<Column> key = work.store().key();
    Table<?> table = records.table();
    Column newest = new Column("_newest", FieldType.BIGINT);
    Table<?> turns =
        work.session()
            .stage(
                "turns",
                Sql.concat(key, List.of(newest)),
                DSL.select(Sql.fields(key, table))
                    .select(DSL.max(records.get(Screening.TURN)))
                    .from(table)
                    .groupBy(Sql.fields(key, table)),
                key);
    Layer joined = records.join(turns, key, List.of(newest));
    return joined.select(
        records.columns(),
        Map.of(),
        joined
            .get(Screening.TURN)
            .eq(joined.get(newest))
            .or(Technical.hasMode(joined.table(), RecordMode.DELETE)));
  }
}
