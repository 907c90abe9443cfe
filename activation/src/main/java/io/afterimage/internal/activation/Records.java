package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The records of condensed loads, each with one ordinal that orders it among them all.
 *
 * @param rules the fields outside the key that they send, each with its rule
 * @param sentSum whether they sent a sum, be it one that has been dropped since
 */
public record Records(Table<?> table, Map<StoredField, UpdateRule> rules, boolean sentSum) {
  static final Column ORDINAL = new Column("_ordinal", FieldType.BIGINT);

  private static final Column OFFSET = new Column("_offset", FieldType.BIGINT);
  private static final long RECORDS_PER_LOAD = 1L << 40;

  /**
   * Takes loads from a table that has the columns of the queue.
   *
   * @param scope a table of the only keys that matter, or null
   */
  public static Records of(Work work, Condensed group, Table<?> source, @Nullable Table<?> scope) {
    return of(
        work, group.loads().stream().map(Entry::id).toList(), group.first().sent(), source, scope);
  }

  /** Takes the records of these requests, in this order. */
  static Records of(
      Work work,
      List<Long> loads,
      Map<Integer, UpdateRule> sent,
      Table<?> source,
      @Nullable Table<?> scope) {
    StoredObject store = work.store();
    Map<StoredField, UpdateRule> rules = new LinkedHashMap<>();
    store.values().stream()
        .filter(field -> sent.containsKey(field.id()))
        .forEach(field -> rules.put(field, sent.get(field.id())));
    Table<?> from = source;
    Field<Object> ordinal = Technical.ordinal(work.dialect(), source);
    if (loads.size() > 1) {
      Table<?> offsets = offsets(work, loads);
      from = from.join(offsets).on(Technical.REQUEST.in(offsets).eq(Technical.REQUEST.in(source)));
      ordinal = ordinal.plus(OFFSET.in(offsets));
    }
    if (scope != null) {
      from = from.join(scope).on(Sql.sameKey(store.key(), scope, source));
    }
    List<Column> columns =
        Sql.concat(
            Sql.concat(store.key(), StoredField.columns(List.copyOf(rules.keySet()))),
            List.of(Technical.MODE));
    Select<?> records =
        DSL.select(Sql.fields(columns, source))
            .select(ordinal)
            .from(from)
            .where(Technical.REQUEST.in(source).in(loads.stream().map(Sql::number).toList()));
    return new Records(
        work.session()
            .stage("sent", Sql.concat(columns, List.of(ORDINAL)), records, List.of(ORDINAL)),
        rules,
        sent.containsValue(UpdateRule.SUM));
  }

  Field<Object> ordinal() {
    return ORDINAL.in(table);
  }

  /** Whether a record belongs to one of so many loads, counted from the first. */
  Condition isOfFirstLoads(int loads) {
    return ordinal().le(Sql.number(loads * RECORDS_PER_LOAD));
  }

  Field<Object> value(StoredField field) {
    return field.column().in(table);
  }

  Condition deletes() {
    return Technical.hasMode(table, RecordMode.DELETE, RecordMode.REVERSE);
  }

  /**
   * Whether a record of a snapshot keeps its key's row as it is. A key has only that record then.
   */
  Condition keeps() {
    return Technical.MODE.in(table).eq(Sql.text(Technical.KEEP));
  }

  /** See {@link Technical#MAKES_ROW}. */
  Condition carriedDroppedSum() {
    return Technical.MODE.in(table).eq(Sql.text(Technical.MAKES_ROW));
  }

  /** Whether a record sets fields; a before image only adds to sums. */
  Condition sets() {
    return Technical.hasMode(table, RecordMode.AFTER, RecordMode.NEW, RecordMode.ADDITIVE);
  }

  /** The sent fields that are not overwritten. */
  List<StoredField> aggregated() {
    return rules.keySet().stream()
        .filter(field -> rules.get(field) != UpdateRule.OVERWRITE)
        .toList();
  }

  /** The sent fields that are added up. */
  List<StoredField> summed() {
    return rules.keySet().stream().filter(field -> rules.get(field) == UpdateRule.SUM).toList();
  }

  private static Table<?> offsets(Work work, List<Long> loads) {
    List<Column> columns = List.of(Technical.REQUEST, OFFSET);
    Table<?> offsets = work.session().scratch(columns);
    List<@Nullable Object[]> rows = new ArrayList<>();
    loads.forEach(load -> rows.add(new Object[] {load, rows.size() * RECORDS_PER_LOAD}));
    work.session().append(offsets, columns, Rows.of(rows));
    work.session().indexScratch(offsets, List.of(Technical.REQUEST));
    return offsets;
  }
}
