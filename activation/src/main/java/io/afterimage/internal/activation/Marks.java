package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * For each key that records name: the ordinal of its last deletion, and of the last record that
 * sets fields; 0 for none. In a store with a sequence only the newest records count.
 */
record Marks(Table<?> table, long keys) {
  private static final Column LAST_DELETE = new Column("_last_delete", FieldType.BIGINT);
  private static final Column LAST_SET = new Column("_last_set", FieldType.BIGINT);

  static Marks of(Work work, Records records) {
    List<Column> key = work.store().key();
    Table<?> sent = records.table();
    List<Column> columns = Sql.concat(key, List.of(LAST_DELETE, LAST_SET));
    List<Field<Object>> newestValue = List.of();
    Table<?> from = sent;
    Condition counts = DSL.trueCondition();
    StoredField sequence = work.store().sequence().orElse(null);
    if (sequence != null) {
      Column newest = newest(sequence);
      Table<?> top =
          work.session()
              .stage(
                  "top",
                  Sql.concat(key, List.of(newest)),
                  DSL.select(Sql.fields(key, sent))
                      .select(DSL.max(records.value(sequence)))
                      .from(sent)
                      .where(records.sets().or(records.deletes()))
                      .groupBy(Sql.fields(key, sent)),
                  key);
      from = sent.leftJoin(top).on(Sql.sameKey(key, sent, top));
      counts = records.value(sequence).eq(newest.in(top));
      columns = Sql.concat(columns, List.of(newest));
      newestValue = List.of(DSL.max(newest.in(top)));
    }
    Table<?> table = work.session().scratch(columns);
    long keys =
        work.session()
            .insert(
                table,
                columns,
                DSL.select(Sql.fields(key, sent))
                    .select(
                        last(records, counts.and(records.deletes())),
                        last(records, counts.and(records.sets())))
                    .select(newestValue)
                    .from(from)
                    .groupBy(Sql.fields(key, sent)));
    work.session().indexScratch(table, key);
    return new Marks(table.as("marks"), keys);
  }

  Field<Object> lastDelete() {
    return LAST_DELETE.in(table);
  }

  Field<Object> lastSet() {
    return LAST_SET.in(table);
  }

  /** Whether the key was deleted, whatever came after. */
  Condition deleted() {
    return lastDelete().gt(Sql.number(0));
  }

  /** Whether a record sets the key's fields after its last deletion. */
  Condition set() {
    return lastSet().gt(lastDelete());
  }

  /** The highest sequence value of the key's records; NULL if it has only before images. */
  Field<Object> newestValue(StoredField sequence) {
    return newest(sequence).in(table);
  }

  /** Whether no record names the key of a row. */
  Condition lacks(StoredObject store, Table<?> row) {
    return DSL.notExists(DSL.selectOne().from(table).where(Sql.sameKey(store.key(), table, row)));
  }

  /** The records that follow their key's last deletion. */
  Table<?> surviving(StoredObject store, Records records) {
    // As a difference, or Derby would join by a range of the ordinal, not by the key.
    return records
        .table()
        .join(table)
        .on(
            Sql.sameKey(store.key(), records.table(), table),
            records.ordinal().minus(lastDelete()).gt(Sql.number(0)));
  }

  private static Column newest(StoredField sequence) {
    return new Column("_newest", sequence.type());
  }

  private static Field<Object> last(Records records, Condition condition) {
    return DSL.max(DSL.when(condition, records.ordinal()).otherwise(Sql.number(0)));
  }
}
