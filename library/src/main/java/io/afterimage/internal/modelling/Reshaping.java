package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Makes, changes and drops a store's tables. */
final class Reshaping {
  private static final Table<?> REBUILT = Sql.table(Session.SCRATCH_PREFIX + "rebuilt");

  private Reshaping() {}

  static void create(Work work) {
    StoreKind kind = StoreKinds.of(work.store());
    kind.tables(work.store()).forEach(table -> table.create(work.session()));
    kind.created(work);
    kind.createViews(work);
  }

  static void drop(Work work) {
    StoreKind kind = StoreKinds.of(work.store());
    kind.dropViews(work);
    kind.dropped(work);
    kind.tables(work.store()).forEach(table -> work.sql().execute("drop table {0}", table.table()));
  }

  /**
   * Takes the tables of a store, with all they hold, from one definition to another of its type.
   */
  static void alter(Work old, Work next) {
    StoreKind kind = StoreKinds.of(old.store());
    kind.dropViews(old);
    old.store().fields().stream()
        .filter(field -> next.store().field(field.id()).isEmpty())
        .forEach(field -> kind.droppingField(old, field));
    List<TableLayout> before = kind.tables(old.store());
    List<TableLayout> after = kind.tables(next.store());
    for (int i = 0; i < before.size(); i++) {
      if (fitsInPlace(old.dialect(), before.get(i), after.get(i))) {
        alterInPlace(old.session(), before.get(i), after.get(i));
      } else {
        rebuild(old.session(), before.get(i), after.get(i));
      }
    }
    kind.altered(old, next);
    kind.createViews(next);
    kind.reshaped(next);
  }

  /** Whether every column keeps its type or starts empty, and no two trade names. */
  private static boolean fitsInPlace(Dialect dialect, TableLayout before, TableLayout after) {
    Set<String> oldNames =
        before.fields().stream().map(StoredField::name).collect(Collectors.toSet());
    return after.fields().stream()
        .allMatch(
            field ->
                before
                    .store()
                    .field(field.id())
                    .map(
                        former ->
                            dialect
                                    .columnType(former.type())
                                    .equals(dialect.columnType(field.type()))
                                && (former.name().equals(field.name())
                                    || !oldNames.contains(field.name())))
                    .orElse(field.definition().update() != UpdateRule.SUM));
  }

  private static void alterInPlace(Session session, TableLayout before, TableLayout after) {
    DSLContext sql = session.sql();
    Table<?> table = before.table();
    before.fields().stream()
        .filter(field -> after.store().field(field.id()).isEmpty())
        .forEach(
            field -> sql.execute("alter table {0} drop column {1}", table, field.column().field()));
    for (StoredField field : after.fields()) {
      StoredField former = before.store().field(field.id()).orElse(null);
      if (former == null) {
        sql.execute(
            "alter table {0} add column {1} " + session.dialect().columnType(field.type()),
            table,
            field.column().field());
      } else if (!former.name().equals(field.name())) {
        sql.alterTable(table)
            .renameColumn(former.column().field())
            .to(field.column().field())
            .execute();
      }
    }
    if (!table.equals(after.table())) {
      sql.alterTable(table).renameTo(after.table()).execute();
    }
  }

  private static void rebuild(Session session, TableLayout before, TableLayout after) {
    Dialect dialect = session.dialect();
    Table<?> source = before.table();
    List<Field<Object>> values =
        after.fields().stream()
            .map(
                field ->
                    before
                        .store()
                        .field(field.id())
                        .map(former -> dialect.cast(former.column().in(source), field.type()))
                        .orElseGet(
                            () ->
                                dialect.literal(
                                    field.definition().update() == UpdateRule.SUM ? 0 : null,
                                    field.type())))
            .toList();
    session.createTable(REBUILT, after.columns());
    session.insert(
        REBUILT,
        after.columns(),
        DSL.select(values).select(Sql.fields(before.technical(), source)).from(source));
    session.sql().execute("drop table {0}", source);
    session.sql().alterTable(REBUILT).renameTo(after.table()).execute();
    after.createIndexes(session);
  }
}
