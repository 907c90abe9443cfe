package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.FieldType;
import java.util.Arrays;
import java.util.List;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** Takes held records that have been read again, bad ones too, into a scratch table. */
final class HeldIntake {
  /** The request that held a record back. */
  static final Column HELD_BY = new Column("_held_by", FieldType.BIGINT);

  private final Session session;
  private final Mapping mapping;
  private final List<StoredField> fields;
  private final List<Column> columns;
  private final RecordKey key;
  private final Table<?> table;
  private final Appender appender;

  HeldIntake(Session session, Mapping mapping) {
    this.session = session;
    this.mapping = mapping;
    this.fields = mapping.source().fields();
    this.columns =
        Sql.concat(
            fields.stream()
                .map(field -> new Column(field.column().name(), mapping.cleansed(field).type()))
                .toList(),
            List.of(Technical.MODE, Packages.NUMBER, Unread.CAUSE, Unread.KEYLESS, HELD_BY));
    this.key = new RecordKey(mapping);
    this.table = session.scratch(columns);
    this.appender = new Appender(session, table, columns);
  }

  /** Takes a record, which has a fault if that is not null. */
  void add(long number, long heldBy, SentRecord record, SentRecord.@Nullable Fault fault) {
    @Nullable Object[] row = Arrays.copyOf(record.values(), columns.size());
    int next = fields.size();
    row[next++] = record.mode().code();
    row[next++] = number;
    row[next++] = fault == null ? null : Origin.words(fault);
    row[next++] = fault != null && key.isUnread(record) ? 1 : 0;
    row[next] = heldBy;
    appender.add(row);
  }

  /** All records, with figures as they were stored. */
  Layer finish() {
    appender.flush();
    session.indexScratch(table, List.of(Packages.NUMBER));
    Layer all = new Layer(table, columns);
    return Selection.negated(
        mapping.external().isPresent() ? Delivery.flagged(session.dialect(), mapping, all) : all,
        fields);
  }
}
