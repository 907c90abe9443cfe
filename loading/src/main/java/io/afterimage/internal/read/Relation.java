package io.afterimage.internal.read;

import io.afterimage.internal.catalog.Work;
import java.util.List;
import org.jooq.Field;
import org.jooq.Table;

/** A table or a subquery with a column for each field, and the order in which it is read. */
public record Relation(Table<?> table, List<Field<Object>> order) {

  /** Rows in key order. */
  public static Relation inKeyOrder(Work work, Table<?> rows) {
    return new Relation(rows, work.dialect().sortKeys(work.store().key(), rows));
  }
}
