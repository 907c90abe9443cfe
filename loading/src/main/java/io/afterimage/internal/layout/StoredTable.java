package io.afterimage.internal.layout;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import java.util.List;
import java.util.Map;
import org.jooq.Table;

/**
 * Any table of an object, as the engine holds it.
 *
 * @param indexes by name, for engines that need them
 */
public record StoredTable(
    Table<?> table, List<Column> columns, Map<String, TableLayout.Index> indexes) {
  /** The table's name. */
  public String name() {
    return table.getName();
  }

  /** Makes the table with its indexes. */
  public void create(Session session) {
    session.createTable(table, columns);
    createIndexes(session);
  }

  /** Makes its indexes. */
  public void createIndexes(Session session) {
    indexes.forEach(
        (name, index) -> session.createIndex(table, name, index.columns(), index.unique()));
  }
}
