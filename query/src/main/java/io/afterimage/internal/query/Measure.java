package io.afterimage.internal.query;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * A figure that a query sums, or its count of source rows.
 *
 * @param column its sums within the statement
 * @param field null for the count
 */
record Measure(String name, Column column, @Nullable StoredField field) {
  /** The source rows behind a group, as {@link #holdsAnything} reads them. */
  static final Column ROWS = new Column("source_rows", FieldType.BIGINT);

  /** The field that holds its unit. */
  Optional<String> unit() {
    return Optional.ofNullable(field).map(figure -> figure.definition().unit());
  }

  /** The date along which it is a balance. */
  Optional<String> stock() {
    return Optional.ofNullable(field).map(figure -> figure.definition().stock());
  }

  /**
   * Whether a group of sums is there. A retraction with other figures than were loaded leaves an
   * amount without source rows, and every coarser total includes that.
   */
  static Condition holdsAnything(List<Measure> measures, Table<?> sums) {
    return Sql.any(
        columns(measures).stream().map(column -> column.in(sums).ne(Sql.number(0))).toList());
  }

  /** Their columns, and {@link #ROWS}. */
  static List<Column> columns(List<Measure> measures) {
    return Sql.concat(measures.stream().map(Measure::column).toList(), List.of(ROWS));
  }
}
