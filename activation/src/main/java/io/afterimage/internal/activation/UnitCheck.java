package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.Side;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.SelectSelectStep;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Keeps a sum in one unit: what it holds, or is sent, in any other than the row's final unit must
 * net to zero.
 */
record UnitCheck(Work work, State base, Records records, Marks marks, boolean snapshot) {
  private static final String AMOUNT = "_amount";

  /** The first key and field that would mix units, in words. */
  Optional<String> firstClash() {
    for (StoredField figure : work.store().fields()) {
      String unitName = figure.definition().unit();
      UpdateRule rule = records.rules().getOrDefault(figure, figure.definition().update());
      if (unitName != null
          && rule == UpdateRule.SUM
          && records.rules().containsKey(work.store().field(unitName))) {
        Optional<String> clash = firstClash(figure, work.store().field(unitName));
        if (clash.isPresent()) {
          return clash;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> firstClash(StoredField figure, StoredField unit) {
    boolean sent = records.rules().containsKey(figure);
    Select<Record> foreign = storedInOtherUnit(figure, unit, snapshot && sent);
    Table<?> amounts =
        (sent ? foreign.unionAll(sentInOtherUnit(figure, unit)) : foreign).asTable("amounts");
    List<Column> columns = Sql.concat(work.store().key(), List.of(unit.column()));
    Field<Object> net =
        work.dialect().sum(new Column(AMOUNT, figure.type()).in(amounts), figure.type());
    Select<?> clashes =
        DSL.select(Sql.fields(columns, amounts))
            .from(amounts)
            .groupBy(Sql.fields(columns, amounts))
            .having(net.ne(Sql.number(0)))
            .orderBy(Sql.fields(columns, amounts));
    return work.session()
        .first(clashes, columns.stream().map(Column::type).toList())
        .map(
            row ->
                work.store().describeKey(row)
                    + ", field "
                    + figure.name()
                    + ": the sum holds an amount in "
                    + Objects.toString(row.get(row.size() - 1), "no unit")
                    + ", and would get another "
                    + unit.name()
                    + " before it is back at zero");
  }

  private Select<Record> storedInOtherUnit(StoredField figure, StoredField unit, boolean afresh) {
    Joined joined = withFinalUnit(marks.table(), unit);
    Side old = joined.old();
    return amounts(unit, old.value(unit), old.value(figure))
        .from(joined.from())
        .where(
            afresh ? DSL.falseCondition() : old.present(),
            marks.deleted().not(),
            work.dialect().differs(old.value(unit), joined.unit(), unit.type()));
  }

  /** A before image sets no unit, so it is at odds only if both it and the row name one. */
  private Select<Record> sentInOtherUnit(StoredField figure, StoredField unit) {
    Joined joined = withFinalUnit(marks.surviving(work.store(), records), unit);
    Field<Object> own = records.value(unit);
    return amounts(unit, own, records.value(figure))
        .from(joined.from())
        .where(
            work.dialect().differs(own, joined.unit(), unit.type()),
            records.sets().or(own.isNotNull().and(joined.unit().isNotNull())));
  }

  private SelectSelectStep<Record> amounts(
      StoredField unit, Field<Object> inUnit, Field<Object> amount) {
    return DSL.select(Sql.fields(work.store().key(), marks.table()))
        .select(inUnit.as(unit.column().name()), amount.as(AMOUNT));
  }

  private Joined withFinalUnit(Table<?> from, StoredField unit) {
    Table<?> setter = records.table().as("setter");
    State.Lookup old =
        base.lookUp(
            from.leftJoin(setter).on(Records.ORDINAL.in(setter).eq(marks.lastSet())),
            marks.table(),
            "old_row");
    return new Joined(
        old.from(),
        old.side(),
        DSL.when(marks.set(), unit.column().in(setter))
            .when(marks.deleted().not(), old.side().value(unit)));
  }

  private record Joined(Table<?> from, Side old, Field<Object> unit) {}
}
