package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The active table and the change log, and how their rows are spelt. */
public final class LogTables {
  /** Marks a row, or its before image, that is as the store's {@link FirstLoad} made it. */
  static final Column FIRST = new Column("_first", FieldType.INTEGER);

  /** Modes of hidden state, in package 0: a deleted key's sequence value before and after. */
  static final String HIDDEN_BEFORE = "h";

  static final String HIDDEN_AFTER = "H";

  private LogTables() {}

  /** The tables. */
  public static List<TableLayout> of(StoredObject store) {
    List<TableLayout> tables = new ArrayList<>();
    tables.add(TableLayout.ofRows(store, Part.ACTIVE, List.of(FIRST), store.fields()));
    List<Column> byKey =
        store.key().size() < Limits.KEY_FIELDS
            ? Sql.concat(store.key(), List.of(Technical.REQUEST))
            : store.key();
    tables.add(
        new TableLayout(
            store,
            Part.IMAGES,
            Sql.concat(Technical.ALL, List.of(FIRST)),
            store.fields(),
            List.of(
                new TableLayout.Index(Technical.ADDRESS, true),
                new TableLayout.Index(byKey, false))));
    tables.add(TableLayout.ofRows(store, Part.BASELINE, List.of(Changes.HAS), store.fields()));
    if (store.sequence().isPresent()) {
      tables.add(TableLayout.ofRows(store, Part.DELETED, List.of(), tombstoneFields(store)));
    }
    return tables;
  }

  /** Makes the view in which any SQL tool sees the whole log. */
  public static void createView(Work work) {
    Table<?> log = LogReader.between(work, 0, Long.MAX_VALUE, true).table();
    Select<?> images =
        DSL.select(Sql.fields(Sql.concat(Technical.ALL, work.store().columns()), log)).from(log);
    work.session().createView(work.table(Part.CHANGELOG), images);
  }

  /** Drops that view. */
  public static void dropView(Work work) {
    work.sql().execute("drop view {0}", work.table(Part.CHANGELOG));
  }

  static void renewView(Work work) {
    dropView(work);
    createView(work);
  }

  /** What is remembered of a deleted key. */
  static List<StoredField> tombstoneFields(StoredObject store) {
    return Sql.concat(store.keyFields(), store.sequence().stream().toList());
  }

  /** A value as a before or reverse image carries it, and the other way round. */
  static Field<Object> negated(StoredField field, Field<Object> value) {
    return field.definition().isFigure() ? value.neg() : value;
  }

  /** The fields of before or reverse images, as they were stored. */
  static List<Field<Object>> asStored(List<StoredField> fields, Table<?> images) {
    return fields.stream()
        .map(field -> negated(field, field.column().in(images)).as(field.column().name()))
        .toList();
  }

  /** Whether an entry is an image, not hidden state. */
  static Condition isImage(Table<?> images) {
    return Technical.PACKAGE.in(images).gt(Sql.number(0));
  }

  /** Whether an entry carries a row as it was before its request. */
  static Condition isBefore(Table<?> images) {
    return Technical.hasMode(images, RecordMode.BEFORE, RecordMode.REVERSE);
  }

  /** Whether an entry belongs to a later request than this one. */
  static Condition isAfter(Table<?> images, long request) {
    return Technical.REQUEST.in(images).gt(Sql.number(request));
  }
}
