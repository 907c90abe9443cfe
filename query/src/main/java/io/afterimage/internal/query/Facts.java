package io.afterimage.internal.query;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.cube.AggregateTable;
import io.afterimage.internal.cube.Star;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.Clause;
import io.afterimage.model.StoreType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Sums the queried object's facts or rows, from the table that best suits each request. */
final class Facts {
  private final Levels levels;
  private final Work work;
  private @Nullable AggregateTable lastAggregate;

  Facts(Levels levels) {
    this.levels = levels;
    this.work = levels.work();
  }

  /** The aggregate that the last sums came from. */
  Optional<String> aggregate() {
    return Optional.ofNullable(lastAggregate).map(table -> table.definition().name());
  }

  /**
   * The keys, the measures and {@link Measure#ROWS}, of the facts that meet a filter.
   *
   * @param flows what a fact must meet as well to count in a measure that is no stock
   */
  Table<?> sums(List<Level> keys, List<Measure> measures, List<Clause> filter, List<Clause> flows) {
    List<Level> filtered =
        Sql.concat(filter, flows).stream()
            .flatMap(clause -> clause.fields().stream())
            .map(levels::get)
            .toList();
    Source source = source(Sql.concat(keys, filtered));
    Joins joins = new Joins(levels, source);
    Field<Object> rows =
        source instanceof CubeSource ? Star.COUNT.in(source.table()) : Sql.number(1);
    Map<Column, Field<Object>> values = new LinkedHashMap<>();
    for (Measure measure : measures) {
      StoredField field = measure.field();
      Field<Object> value = field == null ? rows : source.value(joins, field);
      values.put(
          measure.column(),
          flows.isEmpty() || measure.stock().isPresent()
              ? value
              : DSL.when(joins.meets(flows), value));
    }
    values.put(Measure.ROWS, rows);
    Table<?> selected = joins.select(keys, values, filter);
    return source instanceof CubeSource && flows.isEmpty() && !keys.isEmpty()
        ? Grouping.sumFilled(work.dialect(), selected, Level.keys(keys), Measure.columns(measures))
        : Grouping.sum(work.dialect(), selected, Level.keys(keys), Measure.columns(measures));
  }

  private Source source(List<Level> needed) {
    if (work.store().definition().type() != StoreType.CUBE) {
      return new Source.Plain(work.table(Part.ACTIVE));
    }
    CubeSource source = CubeSource.choose(Star.of(work), needed);
    lastAggregate = source.aggregate();
    return source;
  }
}
