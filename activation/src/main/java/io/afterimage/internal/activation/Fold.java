package io.afterimage.internal.activation;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.Changes;
import io.afterimage.internal.changelog.Side;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.Counts;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Folds the records of condensed loads onto base rows. It knows nothing of images. */
public final class Fold {
  private final Work work;
  private final StoredObject store;
  private final State base;
  private final Condensed group;
  private final Records records;
  private final Marks marks;

  /** What a fold would change, and what that amounts to. */
  public record Result(Changes changes, Counts counts) {}

  private Fold(Work work, State base, Condensed group, Records records) {
    this.work = work;
    this.store = work.store();
    this.base = base;
    this.group = group;
    this.records = records;
    this.marks = Marks.of(work, records);
  }

  /**
   * Works out the changes, and leaves the base as it is.
   *
   * @param wayOut ends the message if a key's result does not fit
   */
  public static Result of(Work work, State base, Condensed group, Records records, String wayOut) {
    Fold fold = new Fold(work, base, group, records);
    new UnitCheck(work, base, records, fold.marks, group.isSnapshot())
        .firstClash()
        .ifPresent(cause -> refuse(work.store(), cause, wayOut));
    Changes changes = new Changes(work, base);
    fold.addSentKeys(changes);
    long lacking = group.isSnapshot() ? changes.addDeletions(fold::isLacking) : 0;
    refuseMisfit(work.store(), records, changes, wayOut);
    return new Result(changes, changes.counts(fold.marks.keys() + lacking, fold.countStale()));
  }

  private void addSentKeys(Changes changes) {
    Table<?> keys = marks.table();
    Table<?> from = keys.leftJoin(records.table()).on(records.ordinal().eq(marks.lastSet()));
    Totals totals =
        records.aggregated().isEmpty() && !records.sentSum()
            ? null
            : Totals.of(work, records, marks, base, group.isSnapshot());
    if (totals != null) {
      from = from.leftJoin(totals.table()).on(Sql.sameKey(store.key(), keys, totals.table()));
    }
    State.Lookup old = base.lookUp(from, keys, "old_row");
    Condition current =
        store
            .sequence()
            .map(
                sequence ->
                    Sql.isNotTrue(marks.newestValue(sequence).lt(old.side().value(sequence))))
            .orElse(DSL.noCondition());
    Condition deleted = marks.deleted().and(current);
    Condition set = marks.set().and(current);
    Condition carried = old.side().present().andNot(deleted);
    Side next =
        new Side(
            carried.or(totals == null ? set : totals.makesRow()),
            field -> {
              Field<Object> stored = old.side().value(field);
              UpdateRule rule = records.rules().get(field);
              if (field.name().equals(store.definition().sequence())) {
                return DSL.when(set.or(deleted), marks.newestValue(field)).otherwise(stored);
              }
              if (rule == null) {
                return neverEmptyIfSum(field, DSL.when(carried, stored));
              }
              if (rule == UpdateRule.OVERWRITE) {
                return neverEmptyIfSum(
                    field, DSL.when(set, records.value(field)).when(carried, stored));
              }
              Field<Object> total = Objects.requireNonNull(totals).value(field);
              return rule == UpdateRule.SUM ? total : neverEmptyIfSum(field, total);
            });
    changes.add(old.from(), keys, old, next, records.summed());
  }

  static Field<Object> neverEmptyIfSum(StoredField field, Field<Object> value) {
    return field.definition().update() == UpdateRule.SUM
        ? DSL.coalesce(value, Sql.number(0))
        : value;
  }

  private Condition isLacking(Table<?> row) {
    return SnapshotGuard.slice(work, group.first(), row).and(marks.lacks(store, row));
  }

  private long countStale() {
    return store
        .sequence()
        .map(
            sequence -> {
              State.Lookup old = base.lookUp(records.table(), records.table(), "old_row");
              return work.session()
                  .count(
                      old.from(),
                      Sql.overOuterJoin(records.value(sequence).lt(old.side().value(sequence))));
            })
        .orElse(0L);
  }

  static void refuseMisfit(StoredObject store, Records records, Changes changes, String wayOut) {
    changes
        .firstMisfit(records.summed())
        .ifPresent(misfit -> refuse(store, describe(store, records, misfit), wayOut));
  }

  private static String describe(
      StoredObject store, Records records, List<@Nullable Object> misfit) {
    StoredField field = records.summed().get(misfit.indexOf(null) - store.key().size());
    return store.describeKey(misfit)
        + ", field "
        + field.name()
        + ": the sum would not fit "
        + field.type();
  }

  private static void refuse(StoredObject store, String cause, String wayOut) {
    throw new RefusedException(
        ErrorCode.RESULT_DOES_NOT_FIT, store.name() + ", key " + cause + ".\n" + wayOut);
  }
}
