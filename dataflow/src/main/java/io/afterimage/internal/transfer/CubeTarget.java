package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.cube.CubeFacts;
import io.afterimage.internal.cube.Star;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** A derived cube. */
record CubeTarget(Work work, Functions functions) implements DerivedTarget {
  @Override
  public Optional<Entry> add(Draft load, Delta delta) {
    return CubeFacts.addIfAny(work, load, facts(List.of(delta)));
  }

  @Override
  public Entry replaceAll(Draft rebuild, List<Delta> all) {
    return CubeFacts.replaceAll(work, rebuild, facts(all));
  }

  @Override
  public List<String> differences(List<Delta> all, Set<StoredField> leftOut) {
    Star star = Star.of(work);
    List<Column> dimensions = StoredField.columns(star.dimensions());
    List<Column> measures =
        Sql.concat(
            star.figures().stream()
                .filter(figure -> !leftOut.contains(figure))
                .map(star::figureColumn)
                .toList(),
            List.of(Star.COUNT));
    Table<?> fresh = facts(all);
    Table<?> cells = CubeFacts.byValue(work);
    Table<?> both =
        DSL.select(Sql.fields(dimensions, fresh))
            .select(
                measures.stream()
                    .map(
                        measure ->
                            work.dialect()
                                .cast(measure.in(fresh), measure.type())
                                .as(measure.name()))
                    .toList())
            .from(fresh)
            .unionAll(
                DSL.select(Sql.fields(dimensions, cells))
                    .select(
                        measures.stream()
                            .map(measure -> measure.in(cells).neg().as(measure.name()))
                            .toList())
                    .from(cells))
            .asTable("both_sides");
    Table<?> differing =
        DSL.select(Sql.fields(dimensions, both))
            .from(both)
            .groupBy(Sql.fields(dimensions, both))
            .having(
                Sql.any(
                    measures.stream()
                        .map(
                            measure ->
                                work.dialect()
                                    .sum(measure.in(both), measure.type())
                                    .ne(Sql.number(0)))
                        .toList()))
            .asTable("differing");
    long count = work.session().count(differing, DSL.noCondition());
    return count == 0
        ? List.of()
        : List.of("a rebuild would change " + count + (count == 1 ? " cell" : " cells"));
  }

  /** The rows that {@link CubeFacts} takes. */
  private Table<?> facts(List<Delta> all) {
    return all.stream()
        .map(delta -> facts(delta.records(functions), DSL.noCondition()))
        .reduce(Select::unionAll)
        .orElseGet(() -> facts(new Layer(work.table(Part.QUEUE), List.of()), DSL.falseCondition()))
        .asTable("transferred");
  }

  private Select<Record> facts(Layer records, Condition condition) {
    List<Field<Object>> values =
        work.store().columns().stream()
            .map(
                column ->
                    (records.columns().contains(column)
                            ? records.get(column)
                            : work.dialect().literal(null, column.type()))
                        .as(column.name()))
            .toList();
    Field<Object> count =
        DSL.when(Technical.hasMode(records.table(), RecordMode.BEFORE), Sql.number(-1))
            .otherwise(Sql.number(1));
    return DSL.select(values)
        .select(count.as(Star.COUNT.name()))
        .from(records.table())
        .where(condition);
  }
}
