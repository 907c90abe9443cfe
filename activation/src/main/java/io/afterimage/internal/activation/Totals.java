package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.UpdateRule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The result of {@code sum}, {@code min} and {@code max}, for each key that has a record after its
 * last deletion. This is the one home of those three rules.
 */
record Totals(Table<?> table) {
  private static final Column MAKES_ROW = new Column("_makes_row", FieldType.INTEGER);
  private static final Column MISFIT = new Column("_misfit", FieldType.INTEGER);

  /** Aggregates onto the base's values, unless they start afresh. */
  static Totals of(Work work, Records records, Marks marks, State base, boolean afresh) {
    List<Column> key = work.store().key();
    Table<?> surviving = marks.surviving(work.store(), records);
    State.Lookup old = base.lookUp(surviving, marks.table(), "summed_row");
    Condition carried = afresh ? DSL.falseCondition() : marks.deleted().not();
    List<Field<Object>> partial = new ArrayList<>(Sql.fields(key, marks.table()));
    List<Condition> makesRow = new ArrayList<>(List.of(records.sets()));
    for (StoredField field : records.aggregated()) {
      UpdateRule rule = Objects.requireNonNull(records.rules().get(field));
      partial.add(aggregate(work, records, field, rule).as(incoming(field).name()));
      partial.add(DSL.max(DSL.when(carried, old.side().value(field))).as(stored(field).name()));
      if (rule == UpdateRule.SUM) {
        makesRow.add(records.value(field).isNotNull());
      }
    }
    partial.add(DSL.max(Sql.flag(Sql.any(makesRow))).as(MAKES_ROW.name()));
    Table<?> parts =
        DSL.select(partial)
            .from(old.from())
            .groupBy(Sql.fields(key, marks.table()))
            .asTable("parts");
    return combine(work, records, parts);
  }

  /** Whether the records make a row where there is none. Before images do only with a sum. */
  Condition makesRow() {
    return Sql.isSet(MAKES_ROW.in(table));
  }

  /** The id of a field whose sum does not fit, or 0. */
  Field<Object> misfit() {
    return DSL.coalesce(MISFIT.in(table), Sql.number(0));
  }

  Field<Object> value(StoredField field) {
    return field.column().in(table);
  }

  /** A before image adds to a sum as it is, and means nothing to the other two. */
  private static Field<Object> aggregate(
      Work work, Records records, StoredField field, UpdateRule rule) {
    Field<Object> value = records.value(field);
    return switch (rule) {
      case SUM -> DSL.aggregate("sum", Object.class, work.dialect().summand(value, field.type()));
      case MIN -> DSL.min(DSL.when(records.sets(), value));
      case MAX -> DSL.max(DSL.when(records.sets(), value));
      case OVERWRITE -> throw new IllegalArgumentException(field.name() + " is overwritten");
    };
  }

  private static Totals combine(Work work, Records records, Table<?> parts) {
    List<Column> key = work.store().key();
    List<Field<Object>> values = new ArrayList<>(Sql.fields(key, parts));
    var misfit = DSL.when(DSL.falseCondition(), Sql.number(0));
    for (StoredField field : records.aggregated()) {
      Field<Object> incoming = incoming(field).in(parts);
      Field<Object> stored = stored(field).in(parts);
      UpdateRule rule = records.rules().get(field);
      if (rule == UpdateRule.SUM) {
        Field<Object> sum =
            DSL.coalesce(incoming, Sql.number(0)).plus(DSL.coalesce(stored, Sql.number(0)));
        BigDecimal largest = field.type().largest();
        Condition fits =
            sum.between(
                work.dialect().literal(largest.negate(), field.type()),
                work.dialect().literal(largest, field.type()));
        values.add(work.dialect().cast(DSL.when(fits, sum), field.type()));
        misfit = misfit.when(fits.not(), Sql.number(field.id()));
      } else {
        Condition wins = rule == UpdateRule.MIN ? incoming.lt(stored) : incoming.gt(stored);
        values.add(DSL.when(wins.or(stored.isNull()), incoming).otherwise(stored));
      }
    }
    values.addAll(List.of(MAKES_ROW.in(parts), misfit.otherwise(Sql.number(0))));
    List<Column> columns =
        Sql.concat(
            Sql.concat(key, StoredField.columns(records.aggregated())), List.of(MAKES_ROW, MISFIT));
    return new Totals(work.session().stage("totals", columns, DSL.select(values).from(parts), key));
  }

  private static Column incoming(StoredField field) {
    return new Column("_incoming" + field.id(), field.type());
  }

  private static Column stored(StoredField field) {
    return new Column("_stored" + field.id(), field.type());
  }
}
