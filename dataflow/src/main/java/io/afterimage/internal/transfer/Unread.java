package io.afterimage.internal.transfer;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Reception;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The records from outside of which a cell could not be read. They stand among the others, with
 * such cells empty; this keeps why, and what was sent.
 */
final class Unread {
  /** Why a record could not be read; NULL if it could. */
  static final Column CAUSE = new Column("_unread", FieldType.TEXT);

  /** Flags a record of which a cell that its key needs could not be read. */
  static final Column KEYLESS = new Column("_keyless", FieldType.INTEGER);

  private static final List<Column> ABOUT =
      Stream.of("_mode", "_conventions", "_origin")
          .map(name -> new Column(name, FieldType.TEXT))
          .toList();

  private final Session session;
  private final List<StoredField> fields;
  private final RecordKey key;
  private final List<Column> sent;
  private final Table<?> table;
  private final Appender appender;
  private long records;
  private boolean isEmpty = true;

  Unread(Session session, Mapping mapping) {
    this.session = session;
    this.fields = mapping.source().fields();
    this.key = new RecordKey(mapping);
    this.sent =
        Sql.concat(
            ABOUT,
            fields.stream()
                .map(field -> new Column(field.column().name(), FieldType.TEXT))
                .toList());
    List<Column> columns = Sql.concat(List.of(Packages.NUMBER, CAUSE, KEYLESS), sent);
    this.table = session.scratch(columns);
    this.appender = new Appender(session, table, columns);
  }

  /** Hands the next record on, and notes it if it is bad. */
  void pass(SentRecord record, Reception reception) {
    records++;
    record.fault().ifPresent(fault -> note(record, fault));
    reception.accept(record.mode(), record.values());
  }

  /** The same records, each with its {@link #CAUSE} and {@link #KEYLESS} if any has a cause. */
  Layer mark(Layer all) {
    if (isEmpty) {
      return all;
    }
    appender.flush();
    session.indexScratch(table, List.of(Packages.NUMBER));
    Function<Column, Field<Object>> noted =
        column ->
            DSL.field(
                DSL.select(column.in(table))
                    .from(table)
                    .where(Packages.NUMBER.in(table).eq(all.get(Packages.NUMBER))));
    return all.with(
            ImmutableMap.of(
                CAUSE,
                noted.apply(CAUSE),
                KEYLESS,
                DSL.coalesce(noted.apply(KEYLESS), Sql.number(0))))
        .apart(session.dialect());
  }

  /** A sink that gets these records as they were sent, and all others as they are given. */
  Incoming.Sink restoring(Incoming.Sink sink) {
    PeekingIterator<@Nullable Object[]> noted =
        Iterators.peekingIterator(Pages.of(session, table, Packages.NUMBER, sent));
    return (verdict, given) -> {
      boolean isNoted =
          noted.hasNext()
              && Pages.numberOf(Objects.requireNonNull(noted.peek())) == verdict.number();
      sink.accept(verdict, isNoted ? sent(Objects.requireNonNull(noted.next())) : given);
    };
  }

  private void note(SentRecord record, SentRecord.Fault fault) {
    isEmpty = false;
    Incoming.Sent kept = KeptCells.storable(Incoming.Sent.of(record));
    List<@Nullable Object> row =
        new ArrayList<>(
            List.of(
                records,
                Origin.words(fault),
                key.isUnread(record) ? 1 : 0,
                kept.mode(),
                kept.conventions(),
                kept.origin()));
    fields.forEach(field -> row.add(kept.cells().get(field.name())));
    appender.add(row.toArray());
  }

  private Incoming.Sent sent(@Nullable Object[] row) {
    return new Incoming.Sent(
        Objects.toString(row[1], ""),
        Incoming.Sent.cells(fields, row, 1 + ABOUT.size()),
        Objects.toString(row[2], ""),
        Objects.toString(row[3], ""));
  }
}
