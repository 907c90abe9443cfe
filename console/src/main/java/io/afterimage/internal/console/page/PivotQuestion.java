package io.afterimage.internal.console.page;

import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.model.CalendarPart;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.Query;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the query page was asked.
 *
 * @param down the levels of the rows
 * @param across the level of the columns, or empty
 * @param unit the currency or unit to convert to, or empty
 */
record PivotQuestion(
    String object, List<String> down, String across, String figure, String where, String unit) {
  private static final int HIERARCHY_DEPTH = 3;
  private static final int MOST_HIERARCHIES = 10;

  /** The question in an address. One that asks nothing gets the first figure by month. */
  static PivotQuestion of(Visit visit, StoreDefinition object) {
    List<String> down =
        visit.says("figure")
            ? visit.params("rows")
            : object.fields().stream()
                .filter(PivotQuestion::isTime)
                .limit(1)
                .map(field -> field.name() + ".month")
                .toList();
    String across = visit.param("columns");
    return new PivotQuestion(
        object.name(),
        down.stream()
            .filter(level -> !level.isEmpty() && !level.equals(across))
            .distinct()
            .toList(),
        across,
        visit.param("figure").isEmpty() ? figuresOf(object).get(0) : visit.param("figure"),
        visit.param("where"),
        visit.param("unit"));
  }

  static List<String> figuresOf(StoreDefinition object) {
    return Stream.concat(
            object.fields().stream().filter(FieldDefinition::isFigure).map(FieldDefinition::name),
            Stream.of(Query.COUNT))
        .toList();
  }

  /** The levels to choose from: fields, calendar parts and master data. */
  static List<String> levelsOf(Storage warehouse, StoreDefinition object) {
    List<StoreDefinition> masterData =
        FlowGraph.masterDataOf(object, warehouse.model())
            .filter(store -> !store.equals(object))
            .toList();
    List<String> levels = new ArrayList<>();
    for (FieldDefinition field : object.fields()) {
      if (!field.isFigure()) {
        levels.add(field.name());
        Stream.concat(
                isTime(field) ? Stream.of(CalendarPart.values()) : Stream.empty(),
                masterData.stream().flatMap(store -> partsOf(warehouse, store, field)))
            .forEach(part -> levels.add(field.name() + "." + part));
      }
    }
    return levels;
  }

  /** All levels, those of the rows first. */
  List<String> levels() {
    return across.isEmpty() ? down : Stream.concat(down.stream(), Stream.of(across)).toList();
  }

  Query by(Storage warehouse, List<String> levels) {
    Query query = warehouse.query(object).by(levels.toArray(String[]::new)).figures(figure);
    Query filtered = where.isEmpty() ? query : query.where(where);
    return unit.isEmpty() ? filtered : filtered.convertTo(unit);
  }

  private static Stream<String> partsOf(
      Storage warehouse, StoreDefinition store, FieldDefinition field) {
    MasterData master = Objects.requireNonNull(store.masterData());
    if (!master.characteristic().equals(field.name())) {
      return Stream.empty();
    }
    return switch (master.aspect()) {
      case ATTRIBUTES, TIMED ->
          store.fields().stream()
              .filter(one -> !one.isKey())
              .map(FieldDefinition::name)
              .filter(name -> !name.equals(MasterData.VALID_TO));
      case TEXTS -> Stream.of(MasterData.TEXT);
      case HIERARCHY ->
          warehouse
              .query(store.name())
              .by(MasterData.HIERARCHY)
              .figures(Query.COUNT)
              .limit(MOST_HIERARCHIES)
              .toList()
              .stream()
              .flatMap(
                  row ->
                      IntStream.rangeClosed(1, HIERARCHY_DEPTH)
                          .mapToObj(depth -> row.get(0) + "." + depth));
      case RATES -> Stream.empty();
    };
  }

  private static boolean isTime(FieldDefinition field) {
    return field.type().equals(FieldType.DATE) || field.type().equals(FieldType.TIMESTAMP);
  }
}
