package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.StoredField;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;

/**
 * A key's row on one side of a change, as SQL expressions.
 *
 * @param values by field; where there is no row, the sequence field has the deletion's value
 */
public record Side(Condition present, Function<StoredField, Field<Object>> values) {

  /** One field's value. */
  public Field<Object> value(StoredField field) {
    return values.apply(field);
  }
}
