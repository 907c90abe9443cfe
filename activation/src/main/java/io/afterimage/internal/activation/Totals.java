package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.UpdateRule;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The result of {@code sum}, {@code min} and {@code max} for each key, over its stored row and the
 * records after its last deletion. This is the one home of those three rules.
 */
record Totals(Table<?> table) {
  private static final Column MAKES_ROW = new Column("_makes_row", FieldType.INTEGER);

  /** Aggregates onto the base's values, unless they start afresh. */
  static Totals of(Work work, Records records, Marks marks, State base, boolean afresh) {
    List<Column> key = work.store().key();
    // The stored value is summed like any other: Derby overflows in +, but not in sum.
    Select<Record> sent = sent(work, records, marks);
    Table<?> terms =
        sent.unionAll(
                afresh
                    ? stored(work, records, records.table(), records.keeps(), base)
                    : stored(work, records, marks.table(), marks.deleted().not(), base))
            .asTable("terms");
    List<Field<Object>> aggregates = new ArrayList<>(Sql.fields(key, terms));
    aggregates.add(DSL.max(MAKES_ROW.in(terms)).as(MAKES_ROW.name()));
    records
        .aggregated()
        .forEach(
            field ->
                aggregates.add(aggregate(work, records, field, terms).as(field.column().name())));
    Table<?> raw =
        DSL.select(aggregates).from(terms).groupBy(Sql.fields(key, terms)).asTable("raw");
    List<Column> fixed = Sql.concat(key, List.of(MAKES_ROW));
    List<Field<Object>> results =
        records.aggregated().stream()
            .map(
                field ->
                    records.rules().get(field) == UpdateRule.SUM
                        ? fitted(work, field, raw)
                        : field.column().in(raw))
            .toList();
    return new Totals(
        work.session()
            .stage(
                "totals",
                Sql.concat(fixed, StoredField.columns(records.aggregated())),
                DSL.select(Sql.fields(fixed, raw)).select(results).from(raw),
                key));
  }

  /** Whether the records make a row where there is none. Before images do only with a sum. */
  Condition makesRow() {
    return Sql.isSet(MAKES_ROW.in(table));
  }

  /** A field's result; for a sum, NULL only if it does not fit. */
  Field<Object> value(StoredField field) {
    return field.column().in(table);
  }

  private static Field<Object> aggregate(
      Work work, Records records, StoredField field, Table<?> terms) {
    Field<Object> term = field.column().in(terms);
    UpdateRule rule = records.rules().get(field);
    if (rule == UpdateRule.SUM) {
      return work.dialect().sum(DSL.coalesce(term, Sql.number(0)), field.type());
    }
    return rule == UpdateRule.MIN ? DSL.min(term) : DSL.max(term);
  }

  private static Field<Object> fitted(Work work, StoredField field, Table<?> raw) {
    Field<Object> sum = field.column().in(raw);
    return work.dialect()
        .cast(DSL.when(work.dialect().isInRange(sum, field.type()), sum), field.type());
  }

  /** A before image adds to a sum as it is, and means nothing to the other two rules. */
  private static Select<Record> sent(Work work, Records records, Marks marks) {
    List<Field<Object>> values = new ArrayList<>(Sql.fields(work.store().key(), marks.table()));
    List<Condition> makesRow =
        new ArrayList<>(List.of(records.sets(), records.carriedDroppedSum()));
    for (StoredField field : records.aggregated()) {
      Field<Object> value = records.value(field);
      if (records.rules().get(field) == UpdateRule.SUM) {
        values.add(value);
        makesRow.add(value.isNotNull());
      } else {
        values.add(DSL.when(records.sets(), value).as(field.column().name()));
      }
    }
    return DSL.select(values)
        .select(Sql.flag(Sql.any(makesRow)).as(MAKES_ROW.name()))
        .from(marks.surviving(work.store(), records));
  }

  private static Select<Record> stored(
      Work work, Records records, Table<?> keys, Condition counts, State base) {
    List<Column> key = work.store().key();
    Table<?> row = base.rows().as("summed_row");
    return DSL.select(Sql.fields(Sql.concat(key, StoredField.columns(records.aggregated())), row))
        .select(Sql.number(0).as(MAKES_ROW.name()))
        .from(keys.join(row).on(Sql.sameKey(key, keys, row)))
        .where(counts);
  }
}
