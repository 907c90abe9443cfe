package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import java.util.List;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The rows as they were after a request: those that have not changed since, and the first before
 * image of each that has. Only the later log is read, so this outlives a purge.
 */
public final class PastRows {
  private PastRows() {}

  /** All rows after a request that is no load. */
  public static Table<?> asOf(Work work, long request) {
    return rows(work, request, null).asTable("past_rows");
  }

  /** A scratch copy of the state after a request, for the keys in a table. */
  public static State copy(Work work, long request, Table<?> scope) {
    StoredObject store = work.store();
    Table<?> rows = scratchOf(work, store.fields(), rows(work, request, scope));
    if (store.sequence().isEmpty()) {
      return new State(store, rows, null);
    }
    List<StoredField> fields = LogTables.tombstoneFields(store);
    Function<Table<?>, Condition> hidden =
        log -> Technical.MODE.in(log).eq(Sql.text(LogTables.HIDDEN_BEFORE));
    Select<Record> tombstones =
        new Rewind(
                work,
                Part.DELETED,
                fields,
                hidden,
                log ->
                    hidden
                        .apply(log)
                        .and(store.sequence().orElseThrow().column().in(log).isNotNull()))
            .to(request, scope);
    return new State(store, rows, scratchOf(work, fields, tombstones));
  }

  private static Select<Record> rows(Work work, long request, @Nullable Table<?> scope) {
    if (request < LogMarks.of(work).firstLoad()) {
      Table<?> active = work.table(Part.ACTIVE);
      return DSL.select(Sql.fields(work.store().columns(), active))
          .from(active)
          .where(DSL.falseCondition());
    }
    return new Rewind(
            work, Part.ACTIVE, work.store().fields(), LogTables::isImage, LogTables::isBefore)
        .to(request, scope);
  }

  private static Table<?> scratchOf(Work work, List<StoredField> fields, Select<?> rows) {
    List<Column> columns = StoredField.columns(fields);
    Table<?> table = work.session().scratch(columns);
    work.session().insert(table, columns, rows);
    work.session().indexScratch(table, work.store().key());
    return table;
  }

  /**
   * Takes one table back in time.
   *
   * @param concerns whether a log entry is about this table
   * @param restores whether it holds a row that the table had before
   */
  private record Rewind(
      Work work,
      Part part,
      List<StoredField> fields,
      Function<Table<?>, Condition> concerns,
      Function<Table<?>, Condition> restores) {

    Select<Record> to(long request, @Nullable Table<?> scope) {
      Table<?> now = work.table(part).as("now_row");
      Table<?> log = work.table(Part.IMAGES).as("restoring");
      Table<?> other = work.table(Part.IMAGES).as("other");
      List<Column> key = work.store().key();
      Condition later = concerns.apply(other).and(LogTables.isAfter(other, request));
      return DSL.select(Sql.fields(StoredField.columns(fields), now))
          .from(within(scope, now))
          .whereNotExists(DSL.selectOne().from(other).where(later, Sql.sameKey(key, other, now)))
          .unionAll(
              DSL.select(LogTables.asStored(fields, log))
                  .from(within(scope, log))
                  .where(restores.apply(log), LogTables.isAfter(log, request))
                  .andNotExists(
                      DSL.selectOne()
                          .from(other)
                          .where(
                              later,
                              Sql.sameKey(key, other, log),
                              Technical.REQUEST.in(other).lt(Technical.REQUEST.in(log)))));
    }

    private Table<?> within(@Nullable Table<?> scope, Table<?> table) {
      return scope == null
          ? table
          : scope.join(table).on(Sql.sameKey(work.store().key(), scope, table));
    }
  }
}
