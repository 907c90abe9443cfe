package io.afterimage.internal.cube;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * For each request, the sum of each measure with signs ignored. While these add up to something
 * that fits, so does every sum of a query, a rollback or a compression; and asking reads no facts.
 */
record Magnitudes(Star star) implements Summary {
  /** A sum in a type; NULL if it does not fit there. */
  static Field<Object> sumIfFits(Dialect dialect, Field<Object> value, FieldType type) {
    return ifFits(dialect, dialect.sum(value, type), type);
  }

  /** A number in a type; NULL if it is too large for that. */
  static Field<Object> ifFits(Dialect dialect, Field<Object> number, FieldType type) {
    return dialect.cast(DSL.when(dialect.isInRange(number, type), number), type);
  }

  @Override
  public Table<?> table() {
    return star.work().table(Part.MAGNITUDES);
  }

  @Override
  public List<Column> columns() {
    return Sql.concat(star.measures(), List.of(Technical.REQUEST));
  }

  @Override
  public Select<?> rowsFor(Condition wanted) {
    Field<Object> request = Technical.REQUEST.in(star.facts());
    return DSL.select(totals(star.facts()))
        .select(request)
        .from(star.facts())
        .where(wanted)
        .groupBy(request);
  }

  @Override
  public String title() {
    return "the record of what each request brought";
  }

  /** Refuses facts whose sum could overflow. */
  void refuseOverflow() {
    List<Column> measures = star.measures();
    List<@Nullable Object> totals =
        star.work()
            .session()
            .first(
                DSL.select(totals(table())).from(table()).having(DSL.count().gt(DSL.inline(0))),
                measures.stream().map(Column::type).toList())
            .orElse(List.of());
    for (int i = 0; i < totals.size(); i++) {
      if (totals.get(i) == null) {
        FieldType type = measures.get(i).type();
        throw new RefusedException(
            ErrorCode.RESULT_DOES_NOT_FIT,
            "The values of "
                + measures.get(i).name()
                + " in "
                + star.work().store().name()
                + ", signs ignored, would add up to more than "
                + type
                + " holds, so a sum could overflow.\n"
                + "Nothing was changed. Correct the values, "
                + (type.scale() > 0
                    ? "declare fewer decimal places"
                    : "declare the figure as a wider type")
                + ", or compress the cube so that retracted facts go.");
      }
    }
  }

  /** NULL stands for a sum that did not fit, and stays so in any total of it. */
  private List<Field<Object>> totals(Table<?> rows) {
    return star.measures().stream()
        .map(
            measure ->
                DSL.when(
                        DSL.count(measure.in(rows)).eq(DSL.count()),
                        sumIfFits(
                            star.work().dialect(),
                            DSL.field("abs({0})", measure.in(rows)),
                            measure.type()))
                    .as(measure.name()))
        .toList();
  }
}
