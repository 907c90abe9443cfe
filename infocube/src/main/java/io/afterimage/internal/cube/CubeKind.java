package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Refill;
import io.afterimage.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The tables of a cube, and its handle. Only the queue has the fields as they are declared. */
public final class CubeKind implements StoreKind {
  @Override
  public List<TableLayout> tables(StoredObject store) {
    return List.of(TableLayout.ofRecords(store, Part.QUEUE));
  }

  @Override
  public List<StoredTable> storedTables(Work work) {
    Star star = Star.of(work);
    List<StoredTable> all = new ArrayList<>(StoreKind.super.storedTables(work));
    star.dimensions().forEach(dimension -> all.add(new Sids(star, dimension).stored()));
    all.add(Star.byRequest(star.facts(), star.factColumns()));
    star.summaries()
        .forEach(summary -> all.add(Star.byRequest(summary.table(), summary.columns())));
    return all;
  }

  @Override
  public List<Table<?>> holding(Work work, StoredField field) {
    Star star = Star.of(work);
    return List.of(star.byValue(star.facts(), star.measures()).asTable(work.store().name()));
  }

  @Override
  public void created(Work work) {
    Star star = Star.of(work);
    createFacts(star);
    createSummaries(star);
  }

  @Override
  public void dropped(Work work) {
    Star star = Star.of(work);
    star.tables().forEach(table -> drop(work, table));
    releaseSids(
        star,
        work.definitions().current().stream()
            .filter(other -> other.id() != work.store().id())
            .toList());
  }

  /** The facts keep their requests, so each load can still be rolled back. */
  @Override
  public void altered(Work old, Work next) {
    Star before = Star.of(old);
    Star after = Star.of(next);
    boolean sameFacts = layout(before).equals(layout(after));
    if (sameFacts
        && old.store().definition().aggregates().equals(next.store().definition().aggregates())) {
      return;
    }
    before.summaries().forEach(summary -> drop(old, summary.table()));
    if (!sameFacts) {
      next.session().scoped(() -> rewrite(before, after));
      releaseSids(before, next.definitions().current());
    }
    createSummaries(after);
    CubeFacts.summarize(after, DSL.noCondition());
  }

  @Override
  public Refill refill(Work work) {
    return new CubeRefill(work);
  }

  @Override
  public LoadTarget loads(Catalog catalog) {
    return new CubeLoads(catalog);
  }

  @Override
  public Store open(Catalog catalog, long object, Supplier<List<String>> drift) {
    return new CubeHandle(catalog, object, drift);
  }

  /** All that the stored facts depend on. */
  private static List<Object> layout(Star star) {
    StoredObject cube = star.work().store();
    return List.of(
        cube.name(),
        cube.fields().stream().map(StoredField::id).toList(),
        star.factColumns(),
        cube.sidTables());
  }

  /** By value, since a dimension with another name or type has other SIDs. */
  private static long rewrite(Star before, Star after) {
    Session session = after.work().session();
    Dialect dialect = session.dialect();
    List<Column> carried = List.of(Star.COUNT, Technical.REQUEST);
    Table<?> facts =
        before
            .byValue(before.facts(), Sql.concat(before.measures(), List.of(Technical.REQUEST)))
            .asTable("old_facts");
    List<Column> columns = new ArrayList<>();
    List<Field<Object>> values = new ArrayList<>();
    for (StoredField field : after.work().store().fields()) {
      boolean figure = field.definition().isFigure();
      Column column = figure ? after.figureColumn(field) : field.column();
      columns.add(column);
      values.add(
          before
              .work()
              .store()
              .field(field.id())
              .map(former -> former.column().in(facts))
              .map(
                  value ->
                      figure
                          ? Magnitudes.ifFits(dialect, value, column.type())
                          : dialect.cast(value, column.type()))
              .orElseGet(() -> dialect.literal(figure ? 0 : null, column.type())));
    }
    columns.addAll(carried);
    Table<?> rows = session.scratch(columns);
    session.insert(
        rows, columns, DSL.select(values).select(Sql.fields(carried, facts)).from(facts));
    session.analyze(rows);
    drop(before.work(), before.facts());
    createFacts(after);
    return CubeFacts.insert(after, rows, Technical.REQUEST.in(rows), Star.COUNT);
  }

  private static void createFacts(Star star) {
    star.dimensions().forEach(dimension -> new Sids(star, dimension).create());
    star.createTable(star.facts(), star.factColumns());
  }

  private static void createSummaries(Star star) {
    star.summaries().forEach(summary -> star.createTable(summary.table(), summary.columns()));
  }

  private static void releaseSids(Star star, List<StoredObject> remaining) {
    star.dimensions().forEach(dimension -> new Sids(star, dimension).dropUnlessUsedBy(remaining));
  }

  private static void drop(Work work, Table<?> table) {
    work.sql().execute("drop table {0}", table);
  }
}
