package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.util.List;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A column of a table or a result.
 *
 * @param compressed whether an engine may spend time on storing it in less space
 */
public record Column(String name, FieldType type, boolean compressed) {
  /** A column that the engine stores as it sees fit. */
  public Column(String name, FieldType type) {
    this(name, type, true);
  }

  /** The types of these columns. */
  public static List<FieldType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  /** The column without a table. */
  public Field<Object> field() {
    return DSL.field(DSL.name(name));
  }

  /** The column in a table, by the table's name or alias. */
  public Field<Object> in(Table<?> table) {
    return DSL.field(DSL.name(table.getName(), name));
  }
}
