package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Rows by key, and the sequence values of deleted keys: the store's own, or a replay's.
 *
 * @param tombstones null in a store without a sequence
 */
public record State(StoredObject store, Table<?> rows, @Nullable Table<?> tombstones) {

  /**
   * A state joined to keys.
   *
   * @param from the tables so far
   * @param rows the alias of the rows
   */
  public record Lookup(Table<?> from, Table<?> rows, Side side) {}

  /** The store's active table. */
  public static State active(Work work) {
    return new State(
        work.store(),
        work.table(Part.ACTIVE),
        work.store().sequence().isPresent() ? work.table(Part.DELETED) : null);
  }

  /** Looks up the keys in {@code keys}, a table within {@code from}. */
  public Lookup lookUp(Table<?> from, Table<?> keys, String alias) {
    List<Column> key = store.key();
    Table<?> row = rows.as(alias);
    Table<?> joined = from.leftJoin(row).on(Sql.sameKey(key, keys, row));
    Condition present = key.get(0).in(row).isNotNull();
    if (tombstones == null) {
      return new Lookup(joined, row, new Side(present, field -> field.column().in(row)));
    }
    Table<?> gone = tombstones.as(alias + "_gone");
    StoredField sequence = store.sequence().orElseThrow();
    Field<Object> known = DSL.coalesce(sequence.column().in(row), sequence.column().in(gone));
    return new Lookup(
        joined.leftJoin(gone).on(Sql.sameKey(key, keys, gone)),
        row,
        new Side(present, field -> field.equals(sequence) ? known : field.column().in(row)));
  }

  /** Whether these are the store's own rows. */
  boolean isActive() {
    return rows.equals(store.table(Part.ACTIVE));
  }
}
