package io.afterimage.internal.transfer;

import com.google.common.collect.ImmutableMap;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.SourceDefinition.DeleteFlag;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Records from outside the warehouse that have become rows in the engine, before any rule.
 *
 * @param records the columns of the source's fields and {@link Technical#ALL}; in the order of
 *     their {@link Technical#ordinal}
 * @param sent the fields that they send
 * @param locate says where a record, counted from 0, came from
 * @param unread those that could not be read, if such are let in
 * @param file the file that holds them as they were sent, if one does
 */
record Delivery(
    Reading.Piece piece,
    Table<?> records,
    Set<String> sent,
    LongFunction<String> locate,
    @Nullable Unread unread,
    @Nullable RecordFile file) {

  /** Records that could all be read, and of which only the values are known. */
  Delivery(Reading.Piece piece, Table<?> records, Set<String> sent, LongFunction<String> locate) {
    this(piece, records, sent, locate, null, null);
  }

  /** The names of some fields. */
  static Set<String> names(List<FieldDefinition> fields) {
    return fields.stream().map(FieldDefinition::name).collect(Collectors.toSet());
  }

  /** The records as they came, each with its {@link Packages#NUMBER}. */
  Layer numbered(Dialect dialect, Mapping mapping) {
    return new Layer(records, Sql.concat(mapping.asRead().columns(), Technical.ALL))
        .with(
            ImmutableMap.of(
                Packages.NUMBER,
                Technical.ordinal(dialect, records),
                Technical.REQUEST,
                typed(dialect, Technical.REQUEST),
                Technical.PACKAGE,
                typed(dialect, Technical.PACKAGE)));
  }

  /** The records as the rules take them. */
  Incoming incoming(Session session, Mapping mapping) {
    Layer read = flagged(session.dialect(), mapping, numbered(session.dialect(), mapping));
    Layer all =
        Selection.negated(unread == null ? read : unread.mark(read), mapping.source().fields());
    Incoming.Originals originals =
        Incoming.ofValues(session, mapping, all, sent, piece.name()).originals();
    return new Incoming(
        all,
        sent,
        piece.name(),
        file != null
            ? Incoming.reading(file)
            : (verdicts, sink) ->
                originals.handOver(verdicts, unread == null ? sink : unread.restoring(sink)));
  }

  private Field<Object> typed(Dialect dialect, Column column) {
    return dialect.cast(column.in(records), column.type());
  }

  /** Makes a deletion of each record that the source's own flag marks as one. */
  static Layer flagged(Dialect dialect, Mapping mapping, Layer read) {
    DeleteFlag flag = mapping.external().orElseThrow().deleteFlag();
    if (flag == null) {
      return read;
    }
    StoredField field = mapping.source().field(flag.column());
    StoredValues values = new StoredValues(mapping.source().definition());
    List<Field<Object>> marks =
        flag.values().stream()
            .map(
                text ->
                    dialect.literal(
                        values.stored(field.name(), text, mapping::name, ""), field.type()))
            .toList();
    Field<Object> mode =
        DSL.when(read.get(field.column()).in(marks), Sql.text(RecordMode.DELETE.code()))
            .otherwise(read.get(Technical.MODE));
    return read.with(Map.of(Technical.MODE, dialect.cast(mode, Technical.MODE.type())));
  }
}
