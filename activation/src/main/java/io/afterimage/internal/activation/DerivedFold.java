package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.Changes;
import io.afterimage.internal.changelog.Side;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.Counts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Folds the records of transfers onto a derived store. A row stays while any source row stands
 * behind it, and a transfer's fields are cleared with its last source row. All shares fold at once,
 * so only the final sums have to fit.
 */
public final class DerivedFold {
  private final Work work;
  private final List<Share> shares;
  private final boolean afresh;
  private final Set<StoredField> leftAlone;
  private final State base;
  private final Records records;
  private final Marks marks;
  private final SourceCounts sources;

  /** What a fold would change in the rows and in the counts behind them. */
  public record Result(Changes changes, Counts counts, SourceCounts sources) {}

  private DerivedFold(
      Work work, List<Share> shares, Table<?> source, boolean afresh, Set<StoredField> leftAlone) {
    Map<Integer, UpdateRule> sent = new HashMap<>();
    shares.forEach(share -> sent.putAll(share.sent()));
    List<Long> loads = shares.stream().flatMap(share -> share.loads().stream()).toList();
    this.work = work;
    this.shares = shares;
    this.afresh = afresh;
    this.leftAlone = leftAlone;
    this.base = State.active(work);
    this.records = Records.of(work, loads, sent, source, null);
    this.marks = Marks.of(work, records);
    this.sources = new SourceCounts(work, shares, records, marks, afresh);
  }

  /**
   * Works out what waiting loads change, and leaves the store as it is.
   *
   * @param wayOut ends the message if a key's result does not fit
   */
  public static Result ofWaiting(Work work, List<Entry> loads, String wayOut) {
    return new DerivedFold(work, Share.of(loads), work.table(Part.QUEUE), false, Set.of())
        .result(wayOut);
  }

  /**
   * Works out what turns the store into that which these shares alone give.
   *
   * @param source has the columns of the queue
   * @param leftAlone the fields that keep their stored values
   */
  public static Result afresh(
      Work work, List<Share> shares, Table<?> source, Set<StoredField> leftAlone, String wayOut) {
    return new DerivedFold(work, shares, source, true, leftAlone).result(wayOut);
  }

  private Result result(String wayOut) {
    Changes changes = new Changes(work, base);
    addSentKeys(changes);
    long lacking = afresh ? changes.addDeletions(row -> marks.lacks(work.store(), row)) : 0;
    Fold.refuseMisfit(work.store(), records, changes, wayOut);
    return new Result(changes, changes.counts(marks.keys() + lacking, 0), sources);
  }

  private void addSentKeys(Changes changes) {
    Table<?> keys = sources.table();
    Table<?> from = keys;
    for (Share share : shares) {
      if (share.sent().keySet().stream().anyMatch(this::isOverwritten)) {
        from =
            from.leftJoin(setter(share))
                .on(Records.ORDINAL.in(setter(share)).eq(sources.lastAddition(share)));
      }
    }
    Totals totals =
        records.aggregated().isEmpty() ? null : Totals.of(work, records, marks, base, afresh);
    if (totals != null) {
      from =
          from.leftJoin(totals.table()).on(Sql.sameKey(work.store().key(), keys, totals.table()));
    }
    State.Lookup old = base.lookUp(from, keys, "old_row");
    Side next =
        new Side(
            sources.hasRows(),
            field -> {
              if (leftAlone.contains(field)) {
                return old.side().value(field);
              }
              return records.aggregated().contains(field)
                  ? Objects.requireNonNull(totals).value(field)
                  : Fold.neverEmptyIfSum(field, overwritten(field, old.side()));
            });
    changes.add(old.from(), keys, old, next, records.summed());
  }

  /** The model lets only one transfer write a field of any one row. */
  private Field<Object> overwritten(StoredField field, Side old) {
    Field<Object> empty = work.dialect().literal(null, field.type());
    List<Share> writers =
        shares.stream().filter(share -> share.sent().containsKey(field.id())).toList();
    var value = DSL.when(DSL.falseCondition(), empty);
    for (Share share : writers) {
      value =
          value.when(
              sources.hasRows(share).and(sources.lastAddition(share).gt(Sql.number(0))),
              field.column().in(setter(share)));
    }
    return afresh
        ? value
        : value
            .when(Sql.any(writers.stream().map(sources::hasLostRows).toList()), empty)
            .otherwise(old.value(field));
  }

  private boolean isOverwritten(int fieldId) {
    return work.store()
        .field(fieldId)
        .map(records.rules()::get)
        .equals(Optional.of(UpdateRule.OVERWRITE));
  }

  private Table<?> setter(Share share) {
    return records.table().as("setter" + share.transfer());
  }
}
