package io.afterimage.internal.query;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.cube.AggregateTable;
import io.afterimage.internal.cube.Star;
import io.afterimage.model.Aggregate;
import io.afterimage.model.CalendarPart;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** A cube's facts, or an aggregate that gives the same sums from fewer rows. */
record CubeSource(Star star, @Nullable AggregateTable aggregate) implements Source {
  private static final int WHOLE_DIMENSION = CalendarPart.values().length;

  /** The coarsest table that can give all of these levels. */
  static CubeSource choose(Star star, List<Level> levels) {
    return star.aggregates().stream()
        .filter(
            aggregate ->
                levels.stream()
                    .allMatch(level -> holder(aggregate, level.root(), needed(level)).isPresent()))
        .min(Comparator.comparingInt(CubeSource::detail))
        .map(aggregate -> new CubeSource(star, aggregate))
        .orElseGet(() -> new CubeSource(star, null));
  }

  @Override
  public Table<?> table() {
    return (aggregate == null ? star.facts() : aggregate.table()).as("facts");
  }

  @Override
  public Field<Object> value(Joins joins, StoredField field) {
    if (field.definition().isFigure()) {
      return star.figureColumn(field).in(table());
    }
    return star.valueColumn(field)
        .in(
            joins.leftJoin(
                star.sidTable(field),
                sids -> Star.SID.in(sids).eq(star.sidColumn(field).in(table()))));
  }

  @Override
  public Optional<Field<Object>> period(String field, CalendarPart part) {
    AggregateTable table = aggregate;
    if (table == null) {
      return Optional.empty();
    }
    return holder(table, field, part.ordinal())
        .flatMap(
            held ->
                Optional.ofNullable(held.part())
                    .map(
                        shorter ->
                            Periods.around(
                                star.work().dialect(),
                                part,
                                shorter,
                                table.column(held).in(table()))));
  }

  /** The aggregate's coarsest level of a dimension that is detailed enough. */
  private static Optional<Aggregate.Level> holder(
      AggregateTable aggregate, String dimension, int needed) {
    return aggregate.definition().levels().stream()
        .filter(held -> held.dimension().equals(dimension) && detail(held) >= needed)
        .min(Comparator.comparingInt(CubeSource::detail));
  }

  private static int needed(Level level) {
    return level.partOfField().map(CalendarPart::ordinal).orElse(WHOLE_DIMENSION);
  }

  /** Stands in for its size, which would take a statement to learn. */
  private static int detail(AggregateTable aggregate) {
    return aggregate.definition().levels().stream().mapToInt(held -> detail(held) + 1).sum();
  }

  private static int detail(Aggregate.Level held) {
    CalendarPart part = held.part();
    return part == null ? WHOLE_DIMENSION : part.ordinal();
  }
}
