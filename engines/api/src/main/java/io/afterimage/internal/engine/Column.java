package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** A column of a table or a result. */
public record Column(String name, FieldType type) {

  /** The column without a table. */
  public Field<Object> field() {
    return DSL.field(DSL.name(name));
  }

  /** The column in a table, by the table's name or alias. */
  public Field<Object> in(Table<?> table) {
    return DSL.field(DSL.name(table.getName(), name));
  }
}
