package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import java.util.List;
import java.util.function.BiConsumer;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Where a replay starts after a purge. The log tells the rows at the purge's edge, but a later
 * rollback may have taken out a load from before it; the baseline holds the keys where that shows.
 */
public final class Baseline {
  private Baseline() {}

  /** Corrects a copy of the state at the purge's edge, which holds the keys in a table. */
  public static void patch(Work work, State state, Table<?> scope) {
    StoredObject store = work.store();
    Table<?> baseline = work.table(Part.BASELINE);
    Table<?> within = baseline.join(scope).on(Sql.sameKey(store.key(), baseline, scope));
    BiConsumer<Table<?>, List<StoredField>> replace =
        (table, fields) -> {
          work.session()
              .change(
                  work.dialect().deleteMatching(table, baseline, store.key(), DSL.trueCondition()));
          Condition has = Sql.isSet(Changes.HAS.in(baseline));
          List<Column> columns = StoredField.columns(fields);
          work.session()
              .insert(
                  table,
                  columns,
                  DSL.select(Sql.fields(columns, baseline))
                      .from(within)
                      .where(
                          table.equals(state.rows())
                              ? has
                              : has.not()
                                  .and(
                                      store
                                          .sequence()
                                          .orElseThrow()
                                          .column()
                                          .in(baseline)
                                          .isNotNull())));
        };
    replace.accept(state.rows(), store.fields());
    if (state.tombstones() != null) {
      replace.accept(state.tombstones(), LogTables.tombstoneFields(store));
    }
  }

  /** Forgets the baseline. */
  public static void clear(Work work) {
    work.session().change(DSL.deleteFrom(work.table(Part.BASELINE)));
  }

  /** Makes a replay start without any row or deletion of the keys in a table. */
  public static void saveAbsent(Work work, Table<?> keys) {
    clear(work);
    List<Column> key = work.store().key();
    work.session()
        .insert(
            work.table(Part.BASELINE),
            Sql.concat(key, List.of(Changes.HAS)),
            DSL.select(Sql.fields(key, keys)).select(Sql.number(0)).from(keys));
  }

  /** Makes the baseline what these changes to the state at the purge's edge lead to. */
  public static void save(Work work, Changes changes) {
    clear(work);
    Table<?> table = changes.table();
    List<Field<Object>> values =
        work.store().fields().stream().map(field -> Changes.after(field).in(table)).toList();
    work.session()
        .insert(
            work.table(Part.BASELINE),
            Sql.concat(work.store().columns(), List.of(Changes.HAS)),
            DSL.select(values).select(Changes.HAS.in(table)).from(table));
  }
}
