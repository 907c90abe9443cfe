package io.afterimage.internal.query;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A figure that a query sums, or its count of source rows.
 *
 * @param column its sums within the statement
 * @param field null for the count
 */
record Measure(String name, Column column, @Nullable StoredField field) {
  /** The source rows behind a group, which is gone when they sum to 0. */
  static final Column ROWS = new Column("source_rows", FieldType.BIGINT);

  /** The field that holds its unit. */
  Optional<String> unit() {
    return Optional.ofNullable(field).map(figure -> figure.definition().unit());
  }

  /** The date along which it is a balance. */
  Optional<String> stock() {
    return Optional.ofNullable(field).map(figure -> figure.definition().stock());
  }

  /** Their columns, and {@link #ROWS}. */
  static List<Column> columns(List<Measure> measures) {
    return Sql.concat(measures.stream().map(Measure::column).toList(), List.of(ROWS));
  }
}
