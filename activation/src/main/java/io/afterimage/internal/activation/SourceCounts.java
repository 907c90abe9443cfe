package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * How many source rows stand behind each key that records name, once they are folded. The store
 * keeps these counts by key and transfer, hidden from readers.
 */
public final class SourceCounts {
  private static final Column TRANSFER = new Column("_transfer", FieldType.BIGINT);
  private static final Column ROWS = new Column("_rows", FieldType.BIGINT);

  private final Work work;
  private final List<Column> key;
  private final List<Share> shares;
  private final boolean afresh;
  private final Table<?> stored;
  private final Table<?> table;

  /** Counts onto the stored counts, unless they start afresh. */
  SourceCounts(Work work, List<Share> shares, Records records, Marks marks, boolean afresh) {
    this.work = work;
    this.key = work.store().key();
    this.shares = shares;
    this.afresh = afresh;
    this.stored = work.table(Part.SOURCES);
    Select<Record> sent = sent(records);
    Table<?> terms = (afresh ? sent : sent.unionAll(storedFor(marks))).asTable("counted");
    List<Column> columns = new ArrayList<>(Sql.concat(key, List.of(ROWS)));
    List<Field<Object>> values = Sql.concat(Sql.fields(key, terms), List.of(sum(ROWS.in(terms))));
    for (Share share : shares) {
      Condition own = isOf(share, terms);
      columns.addAll(List.of(rows(share), lastAdded(share)));
      values.add(sum(DSL.when(own, ROWS.in(terms))));
      values.add(DSL.max(DSL.when(own, Records.ORDINAL.in(terms))));
    }
    this.table = work.session().scratch(columns);
    work.session()
        .insert(table, columns, DSL.select(values).from(terms).groupBy(Sql.fields(key, terms)));
    work.session().indexScratch(table, key);
  }

  /** The table in which a store keeps its counts. */
  public static TableLayout layout(StoredObject store) {
    return new TableLayout(
        store,
        Part.SOURCES,
        List.of(TRANSFER, ROWS),
        store.keyFields(),
        List.of(new TableLayout.Index(store.key(), false)));
  }

  /** Makes these the stored counts of their keys. */
  public void save() {
    if (afresh) {
      work.session().change(DSL.deleteFrom(stored));
    }
    for (Share share : shares) {
      if (!afresh) {
        work.session()
            .change(work.dialect().deleteMatching(stored, table, key, isOf(share, stored)));
      }
      work.session()
          .insert(
              stored,
              Sql.concat(key, List.of(TRANSFER, ROWS)),
              DSL.select(Sql.fields(key, table))
                  .select(Sql.number(share.transfer()), rows(share).in(table))
                  .from(table)
                  .where(hasRows(share)));
    }
  }

  /** Whether the stored counts are exactly these, which started afresh. */
  public boolean areStored() {
    long wanted = 0;
    long found = 0;
    for (Share share : shares) {
      wanted += work.session().count(table, hasRows(share));
      found +=
          work.session()
              .count(
                  table.join(stored).on(Sql.sameKey(key, table, stored)),
                  isOf(share, stored).and(ROWS.in(stored).eq(rows(share).in(table))));
    }
    return found == wanted && work.session().count(stored, DSL.noCondition()) == wanted;
  }

  Table<?> table() {
    return table;
  }

  Condition hasRows() {
    return ROWS.in(table).gt(Sql.number(0));
  }

  Condition hasRows(Share share) {
    return rows(share).in(table).gt(Sql.number(0));
  }

  /** Whether the transfer had source rows behind the key, and the last of them has gone. */
  Condition hasLostRows(Share share) {
    return rows(share).in(table).eq(Sql.number(0));
  }

  /** The ordinal of the last record with which the transfer added a source row, or 0. */
  Field<Object> lastAddition(Share share) {
    return lastAdded(share).in(table);
  }

  private Select<Record> sent(Records records) {
    var transfer = DSL.when(DSL.falseCondition(), Sql.number(0));
    int loads = 0;
    for (Share share : shares) {
      loads += share.loads().size();
      transfer = transfer.when(records.isOfFirstLoads(loads), Sql.number(share.transfer()));
    }
    return DSL.select(Sql.fields(key, records.table()))
        .select(
            transfer.as(TRANSFER.name()),
            DSL.when(records.sets(), Sql.number(1)).otherwise(Sql.number(-1)).as(ROWS.name()),
            DSL.when(records.sets(), records.ordinal())
                .otherwise(Sql.number(0))
                .as(Records.ORDINAL.name()))
        .from(records.table());
  }

  private Select<Record> storedFor(Marks marks) {
    return DSL.select(Sql.fields(Sql.concat(key, List.of(TRANSFER, ROWS)), stored))
        .select(Sql.number(0).as(Records.ORDINAL.name()))
        .from(marks.table().join(stored).on(Sql.sameKey(key, marks.table(), stored)));
  }

  private Field<Object> sum(Field<Object> rows) {
    return work.dialect().cast(work.dialect().sum(rows, FieldType.BIGINT), FieldType.BIGINT);
  }

  private static Condition isOf(Share share, Table<?> counts) {
    return TRANSFER.in(counts).eq(Sql.number(share.transfer()));
  }

  private static Column rows(Share share) {
    return new Column("_rows" + share.transfer(), FieldType.BIGINT);
  }

  private static Column lastAdded(Share share) {
    return new Column("_last" + share.transfer(), FieldType.BIGINT);
  }
}
