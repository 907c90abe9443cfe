package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.StepRule;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Extraction;
import io.afterimage.model.FieldType;
import io.afterimage.model.Match;
import io.afterimage.store.RecordMode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * One run of a transfer's step. It turns a delta of the source into a delta of the step's output,
 * for the transfer's rules to read.
 *
 * @param wanted the fields of the output that the result must have
 */
record StepPass(Delta delta, StepRule rule, List<StoredField> wanted) {
  /** The number of a staged row, from 1. */
  static final Column ROW = new Column("_step_row", FieldType.BIGINT);

  /** A before image for each row of the output to take back, and a new one for each to add. */
  Layer records() {
    if (rule.step() instanceof Match match) {
      return new Matching(this, match).records();
    }
    return rule.step() instanceof Consolidation consolidation
        ? new Consolidating(this, consolidation).records()
        : new Extracting(this, (Extraction) rule.step()).records();
  }

  Session session() {
    return delta.source().session();
  }

  /** What the step takes of the delta. */
  Layer changes() {
    return delta.passed(rule.inputsFor(wanted));
  }

  /** What it takes of all rows, as they were before the delta or as they are after it. */
  Layer rows(boolean before) {
    return delta.allRows(before).passed(rule.inputsFor(wanted));
  }

  /** The same rows, as images of another mode. */
  Layer as(RecordMode mode, Layer rows) {
    return rows.with(
        Map.of(Technical.MODE, session().dialect().literal(mode.code(), Technical.MODE.type())));
  }

  /** Copies rows into a table, with their {@link #ROW} in the order of columns that are unique. */
  Layer stage(Layer rows, List<Column> order) {
    List<Column> columns = List.copyOf(new LinkedHashSet<>(Sql.concat(order, rows.columns())));
    return stage(
        Sql.concat(columns, List.of(ROW)),
        session().dialect().numberKeys(rows.table(), columns, ROW));
  }

  /** The same in no order. */
  Layer stage(Layer rows) {
    Layer numbered = rows.numbered(ROW);
    return stage(numbered.columns(), numbered.query());
  }

  /** Staged rows in order: the number of each, and then some columns. */
  Iterable<@Nullable Object[]> read(Layer staged, List<Column> columns) {
    return () -> Pages.of(session(), staged.table(), ROW, columns);
  }

  /** Works on staged rows in parallel, and hands the results over in order. */
  <T> void compute(
      Layer staged,
      List<Column> columns,
      Function<@Nullable Object[], T> work,
      Consumer<T> results) {
    Workers.inOrder(
        "afterimage-step", Pages.of(session(), staged.table(), ROW, columns), work, results);
  }

  /** The lowest key among the rows that meet a condition. */
  Optional<List<@Nullable Object>> firstKey(Layer rows, Condition condition) {
    List<Column> columns = rule.input().key();
    return session()
        .first(
            DSL.select(Sql.fields(columns, rows.table()))
                .from(rows.table())
                .where(condition)
                .orderBy(session().dialect().sortKeys(columns, rows.table()))
                .limit(DSL.inline(1)),
            columns.stream().map(Column::type).toList());
  }

  /**
   * The refusal of a row of the source.
   *
   * @param key values that start with the row's key
   */
  RefusedException refusal(List<@Nullable Object> key, String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.BAD_RECORD,
        "transfer %s, %s key %s: %s.\n%s %s."
            .formatted(
                delta.mapping().name(),
                rule.input().name(),
                rule.input().describeKey(key),
                cause,
                new Origin(delta.mapping()).outcome(),
                wayOut));
  }

  private Layer stage(List<Column> columns, Select<?> rows) {
    Table<?> table = session().scratch(columns);
    session().insert(table, columns, rows);
    session().indexScratch(table, List.of(ROW));
    return new Layer(table, columns);
  }
}
