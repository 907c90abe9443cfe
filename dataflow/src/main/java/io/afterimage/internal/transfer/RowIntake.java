package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Reception;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.DatabaseRow;
import io.afterimage.internal.source.DatabaseTable;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.RecordMode;
import java.util.List;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The one place where the rows of a database or another warehouse become rows for the rules. */
final class RowIntake {
  private final Work work;
  private final Mapping mapping;
  private final Reception reception;
  private final @Nullable Unread unread;

  RowIntake(Work work, Mapping mapping) {
    this.work = work;
    this.mapping = mapping;
    this.reception = new Reception(work.on(mapping.asRead()));
    this.unread = mapping.holdsUnread() ? new Unread(work.session(), mapping) : null;
  }

  void add(DatabaseRow row) {
    if (unread == null) {
      row.refuseIfBad();
      add(row.mode(), row.values());
    } else {
      unread.pass(row, reception);
    }
  }

  void add(RecordMode mode, @Nullable Object[] values) {
    reception.accept(mode, values);
  }

  Delivery finish(Reading.Piece piece, DatabaseTable table) {
    return finish(piece, table.sent());
  }

  Delivery finish(Reading.Piece piece, List<FieldDefinition> sent) {
    Table<?> records = reception.finish();
    return new Delivery(
        piece, records, Delivery.names(sent), record -> locate(records, record), unread, null);
  }

  /** A row has no line, so it is named by the values that give its key in the target. */
  private String locate(Table<?> records, long record) {
    List<StoredField> key =
        mapping.assignments().stream()
            .filter(one -> one.field().definition().isKey())
            .flatMap(one -> one.value().reads().stream())
            .distinct()
            .map(mapping.source()::field)
            .toList();
    String place = "source " + mapping.source().name() + ", row " + (record + 1);
    if (key.isEmpty() || mapping.transfer().definition().quality().errors() > 0) {
      // A held record shows its own values, and a query for each would be slow.
      return place;
    }
    return work.session()
        .first(
            DSL.select(Sql.fields(StoredField.columns(key), records))
                .from(records)
                .where(Technical.ordinal(work.dialect(), records).eq(Sql.number(record + 1))),
            key.stream().map(StoredField::type).toList())
        .map(values -> place + " (" + StoredObject.describe(key, values) + ")")
        .orElse(place);
  }
}
