package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.HELD;
import static io.afterimage.internal.catalog.Tables.HELD_CELL;
import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER_ID;

import com.google.common.base.Joiner;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.store.HeldRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Puts records on an error stack, each in the place of the one of its id, if there is one. */
public final class HeldWriter {
  private final HeldRecords stack;
  private final Staged records;
  private final Staged cells;

  HeldWriter(HeldRecords stack) {
    this.stack = stack;
    this.records = new Staged(HELD, HeldRecords.RECORD);
    this.cells = new Staged(HELD_CELL, HeldRecords.CELL);
  }

  /** Takes a record. Nothing shows on the stack before {@link #finish}. */
  public void add(Held record) {
    records.appender.add(
        record.id(),
        record.request(),
        0L,
        Joiner.on(',').join(new TreeSet<>(record.load().sent())),
        record.load().isSnapshot(),
        record.state().name(),
        record.mode(),
        record.conventions(),
        HeldRecords.forPeople(record.cause()),
        HeldRecords.forPeople(record.origin()),
        record.state() == HeldRecord.State.CORRECTED);
    record.cells().forEach((field, cell) -> cells.appender.add(record.id(), field, cell));
  }

  /** Writes all that it has taken. */
  public void finish() {
    records.appender.flush();
    cells.appender.flush();
    stack.session().indexScratch(records.scratch, List.of(records.columns.get(0)));
    cells.replace();
    records.replace();
  }

  /** The engines' quick ways in need quoted names, which the catalog's columns do not have. */
  private final class Staged {
    private final Table<?> table;
    private final List<Column> columns;
    private final Table<?> scratch;
    private final Appender appender;

    Staged(Table<?> table, List<Column> columns) {
      this.table = table;
      this.columns = columns;
      this.scratch = stack.session().scratch(columns);
      this.appender = new Appender(stack.session(), scratch, columns);
    }

    void replace() {
      Session session = stack.session();
      session.change(
          DSL.deleteFrom(table)
              .where(stack.own(), HeldRecords.among(ID, records.scratch, columns.get(0))));
      List<Field<?>> targets = new ArrayList<>(List.of(OBJECT_ID, TRANSFER_ID));
      columns.forEach(column -> targets.add(HeldRecords.unquoted(column)));
      session.change(
          DSL.insertInto(table, targets)
              .select(
                  DSL.select(
                          List.of(
                              Sql.number(stack.work().store().id()), Sql.number(stack.transfer())))
                      .select(Sql.fields(columns, scratch))
                      .from(scratch)));
    }
  }
}
