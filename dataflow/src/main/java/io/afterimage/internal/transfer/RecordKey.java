package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.FieldType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * What keeps the records of a transfer in order: the key or semantic key of its target, or else of
 * its source. With none, each record stands alone.
 */
final class RecordKey {
  private final Mapping mapping;
  private final List<Assignment> assignments;
  private final List<StoredField> ofSource;

  RecordKey(Mapping mapping) {
    this.mapping = mapping;
    this.assignments =
        keyOf(mapping.target()).stream()
            .flatMap(field -> mapping.assignment(field.name()).stream())
            .toList();
    this.ofSource = assignments.isEmpty() ? keyOf(mapping.source()) : List.of();
  }

  /** The rules that give it. */
  List<Assignment> assignments() {
    return assignments;
  }

  /** The columns of the source that it is made of, if no rules give it. */
  List<Column> carried() {
    return StoredField.columns(ofSource);
  }

  /** Whether a cell that it needs could not be read. */
  boolean isUnread(SentRecord record) {
    Map<String, String> cells = record.cells();
    List<String> fields = mapping.source().definition().fieldNames();
    return Stream.concat(
            assignments.stream().flatMap(one -> one.value().reads().stream()),
            ofSource.stream().map(StoredField::name))
        .anyMatch(
            field ->
                record.values()[fields.indexOf(field)] == null
                    && !cells.getOrDefault(field, "").isBlank());
  }

  /** Its columns. */
  List<Column> columns() {
    return Stream.concat(
            assignments.stream().map(one -> column(one.field(), one.field().type())),
            ofSource.stream().map(field -> column(field, mapping.cleansed(field).type())))
        .toList();
  }

  /**
   * Records as a transformation computes them, with the {@link #columns}; empty where there is no
   * key.
   */
  Layer of(Transformation rules, Layer computed) {
    Condition known =
        computed.has(Unread.KEYLESS)
            ? Sql.isSet(computed.get(Unread.KEYLESS)).not()
            : DSL.trueCondition();
    List<Field<Object>> values =
        Stream.concat(
                assignments.stream().map(rules::valueIfGood), carried().stream().map(computed::get))
            .toList();
    Map<Column, Field<Object>> key = new LinkedHashMap<>();
    for (Column column : columns()) {
      key.put(column, DSL.when(known, values.get(key.size())));
    }
    return computed.with(key);
  }

  /** Whether a record with the {@link #columns} has a key. */
  Condition isKnown(Layer keyed) {
    return columns().isEmpty()
        ? DSL.falseCondition()
        : DSL.and(columns().stream().map(column -> keyed.get(column).isNotNull()).toList());
  }

  private static Column column(StoredField field, FieldType type) {
    return new Column("_key_" + field.id(), type);
  }

  private static List<StoredField> keyOf(StoredObject store) {
    return new StoredValues(store.definition())
        .key().stream().map(field -> store.field(field.name())).toList();
  }
}
