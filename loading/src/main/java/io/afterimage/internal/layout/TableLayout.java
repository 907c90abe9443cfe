package io.afterimage.internal.layout;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Table;

/**
 * One generated table.
 *
 * @param technical the columns that are no fields
 * @param indexes for engines that need them
 */
public record TableLayout(
    StoredObject store,
    Part part,
    List<Column> technical,
    List<StoredField> fields,
    List<Index> indexes) {

  /** An index. */
  public record Index(List<Column> columns, boolean unique) {}

  /** A table of records or images, keyed by request, package and record. */
  public static TableLayout ofRecords(StoredObject store, Part part) {
    return new TableLayout(
        store, part, Technical.ALL, store.fields(), List.of(new Index(Technical.ADDRESS, true)));
  }

  /** A table of rows, keyed by the store's key. */
  public static TableLayout ofRows(
      StoredObject store, Part part, List<Column> technical, List<StoredField> fields) {
    return new TableLayout(store, part, technical, fields, List.of(new Index(store.key(), true)));
  }

  /** The table. */
  public Table<?> table() {
    return store.table(part);
  }

  /** Its columns: the fields, then the technical ones. */
  public List<Column> columns() {
    return Sql.concat(fields.stream().map(TableLayout::column).toList(), technical);
  }

  /**
   * Free text is stored as it is: compressing it takes a fifth of a load's time, and unpacking it
   * most of a small delta's.
   */
  private static Column column(StoredField field) {
    return new Column(field.column().name(), field.type(), !field.type().equals(FieldType.TEXT));
  }

  /** The table with its indexes, under names that a rename of the store leaves valid. */
  public StoredTable stored() {
    Map<String, Index> named = new LinkedHashMap<>();
    for (Index index : indexes) {
      named.put("_index_" + store.id() + "_" + Names.fold(part.name()) + "_" + named.size(), index);
    }
    return new StoredTable(table(), columns(), named);
  }

  /** Makes the table with its indexes. */
  public void create(Session session) {
    stored().create(session);
  }

  /** Makes its indexes. */
  public void createIndexes(Session session) {
    stored().createIndexes(session);
  }
}
