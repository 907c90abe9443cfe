package io.afterimage.internal.query;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.model.CalendarPart;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.Table;

/** A table that holds the fields of the queried object, in one form or another. */
interface Source {
  Table<?> table();

  /** A field's value. */
  Field<Object> value(Joins joins, StoredField field);

  /** The number of a date's period, if the table holds that in place of the date. */
  default Optional<Field<Object>> period(String field, CalendarPart part) {
    return Optional.empty();
  }

  /** The rows of a store, or any other table with a column for each field that is asked for. */
  record Plain(Table<?> table) implements Source {
    @Override
    public Field<Object> value(Joins joins, StoredField field) {
      return field.column().in(table);
    }
  }
}
