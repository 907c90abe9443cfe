package io.afterimage.internal.migration;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.hash.Hashing;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.TreeMap;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The steps that each table of a receiver has taken. A step is entered in the transaction that
 * takes it, and named for its content, so a later run can tell what it may keep.
 */
record Ledger(Session session) {
  static final String NAME = "afterimage_migration";

  static final String CONVERTED = "converted";

  /** No run takes this step, so the next starts the table afresh. */
  static final String SPOILT = "spoilt";

  private static final Table<?> TABLE = Sql.table(NAME);
  private static final Column OWNER = new Column("table_name", FieldType.text(100));
  private static final Column STEP = new Column("step", FieldType.text(200));

  static String made(StoredTable table) {
    String shape = table.columns() + " " + new TreeMap<>(table.indexes());
    return "made " + Hashing.sha256().hashUnencodedChars(shape);
  }

  static String moved(Piece piece) {
    return "moved " + piece.file() + " " + piece.tally();
  }

  static String verified(Tally tally) {
    return "verified " + tally;
  }

  void create() {
    session.createTable(TABLE, List.of(OWNER, STEP));
    session.createIndex(TABLE, NAME + "_key", List.of(OWNER, STEP), true);
  }

  /** By table. */
  SetMultimap<String, String> steps() {
    SetMultimap<String, String> steps = HashMultimap.create();
    session
        .sql()
        .select(OWNER.field(), STEP.field())
        .from(TABLE)
        .forEach(row -> steps.put((String) row.value1(), (String) row.value2()));
    return steps;
  }

  long enter(String table, String step) {
    return session.change(
        DSL.insertInto(TABLE, OWNER.field(), STEP.field()).values(Sql.text(table), Sql.text(step)));
  }

  void forget(String table) {
    session.change(DSL.deleteFrom(TABLE).where(OWNER.field().eq(Sql.text(table))));
  }

  void drop() {
    session.sql().execute("drop table {0}", TABLE);
  }
}
