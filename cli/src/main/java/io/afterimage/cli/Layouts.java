package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import io.afterimage.model.Plan;
import io.afterimage.store.Counts;
import io.afterimage.store.Image;
import io.afterimage.store.Request;
import io.afterimage.store.ResultColumn;
import io.afterimage.store.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns that several commands print. Scripts rely on their names. */
final class Layouts {
  private Layouts() {}

  /** What a command that writes prints for each request that it made. */
  static Columns<Request> receipt() {
    return withCounts(
        new Columns<Request>()
            .and("request", Request::id)
            .and("object", Request::object)
            .and("kind", Request::kind)
            .and("records", Request::records),
        Request::counts);
  }

  /** Some columns, and then what was done to the rows. */
  static <T> Columns<T> withCounts(Columns<T> first, Function<T, @Nullable Counts> counts) {
    return first
        .and("new", count(counts, Counts::added))
        .and("changed", count(counts, Counts::changed))
        .and("deleted", count(counts, Counts::deleted))
        .and("unchanged", count(counts, Counts::unchanged))
        .and("stale", count(counts, Counts::stale));
  }

  static Columns<Row> rows(List<FieldDefinition> fields) {
    return withFields(new Columns<>(), names(fields), row -> row);
  }

  static Columns<Row> result(List<ResultColumn> columns) {
    return withFields(
        new Columns<>(), columns.stream().map(ResultColumn::name).toList(), row -> row);
  }

  static Columns<Image> images(List<FieldDefinition> fields) {
    Columns<Image> position =
        new Columns<Image>()
            .and("_request", Image::request)
            .and("_package", Image::packageNumber)
            .and("_record", Image::record)
            .and("_recordmode", image -> image.mode().code());
    return withFields(position, names(fields), Image::row);
  }

  static Columns<Plan.Change> plan() {
    return new Columns<Plan.Change>()
        .and("object", Plan.Change::object)
        .and("action", change -> Names.fold(change.action().name()))
        .and("field", Plan.Change::field)
        .and("detail", Plan.Change::detail)
        .and("loses_data", Plan.Change::losesData);
  }

  private static <T> Columns.Cell<T> count(
      Function<T, @Nullable Counts> counts, Function<Counts, Long> part) {
    return item -> Optional.ofNullable(counts.apply(item)).map(part).orElse(null);
  }

  private static List<String> names(List<FieldDefinition> fields) {
    return fields.stream().map(FieldDefinition::name).toList();
  }

  private static <T> Columns<T> withFields(
      Columns<T> first, List<String> fields, Function<T, Row> row) {
    Columns<T> columns = first;
    for (int i = 0; i < fields.size(); i++) {
      int position = i;
      columns = columns.and(fields.get(i), item -> row.apply(item).get(position));
    }
    return columns;
  }
}
