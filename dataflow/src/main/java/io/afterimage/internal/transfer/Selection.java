package io.afterimage.internal.transfer;

import com.google.common.collect.ImmutableMap;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.writeoptimized.WriteOptimizedKind;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.RecordMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The records of a portion that a transfer passes on as an ordinary load, and the mode of each. */
final class Selection {
  private final Work source;
  private final Dialect dialect;
  private final Mapping mapping;
  private final boolean isAppended;

  Selection(Work source, Mapping mapping) {
    this.source = source;
    this.dialect = source.dialect();
    this.mapping = mapping;
    this.isAppended = source.store().definition().type() == StoreType.WRITE_OPTIMIZED;
  }

  /** The records with their {@link Packages#NUMBER}, and with figures as they were stored. */
  Layer read(Portion portion, List<StoredField> fields) {
    Layer all = isAppended ? appended(portion, fields) : rows(fields);
    List<Column> order =
        isAppended
            ? List.of(Requests.PLACE, Technical.PACKAGE, Technical.RECORD)
            : source.store().key();
    Table<?> numbers =
        source
            .session()
            .stage(
                "numbers",
                Sql.concat(order, List.of(Packages.NUMBER)),
                dialect.numberKeys(all.table(), order, Packages.NUMBER),
                order);
    return all.join(numbers, order, List.of(Packages.NUMBER));
  }

  /**
   * Those that pass the filter, and a deletion for each after image whose row must now leave the
   * target.
   */
  Layer filter(Layer records) {
    Table<?> table = records.table();
    boolean hasKey = !mapping.target().keyFields().isEmpty();
    boolean followsRows = hasKey && followsRows();
    Condition deletes =
        followsRows
            ? Technical.hasMode(table, RecordMode.DELETE, RecordMode.REVERSE)
            : Technical.hasMode(table, RecordMode.DELETE);
    // What could not be read is bad, whatever the filter makes of the rest of it.
    Condition unread =
        records.has(Unread.CAUSE) ? records.get(Unread.CAUSE).isNotNull() : DSL.noCondition();
    Condition passes = deletes.or(unread).or(Transformation.passes(dialect, mapping, records));
    Condition rejected =
        followsRows && mapping.filter() != null
            ? Sql.isNotTrue(passes).and(Technical.hasMode(table, RecordMode.AFTER, RecordMode.NEW))
            : DSL.falseCondition();
    var mode = DSL.when(deletes.or(rejected), code(RecordMode.DELETE));
    if (hasKey) {
      // A reverse image takes its own amounts out of a sum, and leaves those of other rows.
      mode = mode.when(Technical.hasMode(table, RecordMode.REVERSE), code(RecordMode.BEFORE));
    }
    return records.select(
        records.columns(),
        ImmutableMap.of(
            Technical.MODE,
            dialect.cast(mode.otherwise(records.get(Technical.MODE)), Technical.MODE.type()),
            Transformation.REJECTED,
            Sql.flag(rejected)),
        passes.or(rejected));
  }

  /** Whether a row of the target stands for one row of the source, and not for a sum of many. */
  private boolean followsRows() {
    StoreDefinition from = source.store().definition();
    if (!isAppended) {
      return mapping.records() != DeltaKind.SNAPSHOT
          && mapping.copiesIntoKey(from.key().stream().map(FieldDefinition::name).toList());
    }
    if (from.delta() == DeltaKind.AFTER_IMAGES) {
      return true;
    }
    return from.delta() == DeltaKind.BEFORE_AND_AFTER
        && (from.semanticKey().isEmpty()
            ? mapping.assignments().stream().noneMatch(one -> one.update() == UpdateRule.SUM)
                || mapping.assignments().stream().anyMatch(Assignment::overwrites)
            : mapping.copiesIntoKey(from.semanticKey()));
  }

  private Layer rows(List<StoredField> fields) {
    return new Layer(source.table(Part.ACTIVE), StoredField.columns(fields))
        .with(Map.of(Technical.MODE, code(RecordMode.AFTER)));
  }

  private Layer appended(Portion portion, List<StoredField> fields) {
    Layer records =
        new Layer(
            WriteOptimizedKind.records(source, portion.requests()),
            Sql.concat(
                StoredField.columns(fields), Sql.concat(Technical.ALL, List.of(Requests.PLACE))));
    return negated(records, fields);
  }

  /**
   * Turns the figures of before and reverse images from as they are sent to as they were stored, or
   * back.
   */
  static Layer negated(Layer records, List<StoredField> fields) {
    Condition negated = Technical.hasMode(records.table(), RecordMode.BEFORE, RecordMode.REVERSE);
    Map<Column, Field<Object>> asStored = new LinkedHashMap<>();
    fields.stream()
        .filter(field -> field.definition().isFigure())
        .map(StoredField::column)
        .forEach(
            figure ->
                asStored.put(
                    figure,
                    DSL.when(negated, records.get(figure).neg()).otherwise(records.get(figure))));
    return records.with(asStored);
  }

  private Field<Object> code(RecordMode mode) {
    return dialect.cast(Sql.text(mode.code()), Technical.MODE.type());
  }
}
