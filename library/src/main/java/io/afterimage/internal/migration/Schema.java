package io.afterimage.internal.migration;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** What a warehouse's schema holds, as the database says: so no table of the catalog is missed. */
record Schema(Session session) {
  private static final String CATALOG_PREFIX = "afterimage_";

  /** Each warehouse has its own of these, or needs none once its unfinished work is left behind. */
  private static final Set<String> STAYING =
      Set.of(
          "afterimage_format",
          "afterimage_open_load",
          Ledger.NAME,
          "databasechangelog",
          "databasechangeloglock");

  /**
   * The catalog's tables that travel.
   *
   * @param others the tables of objects, since an object's name may start as the catalog's do
   */
  List<StoredTable> catalog(Set<String> others) {
    return unaccounted(others).filter(Schema::isCatalog).map(this::describe).toList();
  }

  /** The tables that belong to neither the catalog nor an object. */
  List<String> foreign(Set<String> ofObjects) {
    return unaccounted(ofObjects).filter(name -> !isCatalog(name)).toList();
  }

  /** For each of the catalog's sequences, a value above all that it has given out. */
  Map<String, Long> sequences() {
    Map<String, Long> next = new TreeMap<>();
    session
        .sql()
        .fetch(session.dialect().bulk().sequences())
        .forEach(row -> next.put(Names.fold(row.get(0, String.class)), row.get(1, Long.class)));
    next.keySet().removeIf(name -> !isCatalog(name));
    return next;
  }

  /** Lets each sequence go on with a value. */
  void restart(Map<String, Long> next) {
    for (String name : sequences().keySet()) {
      session.sql().dropSequence(DSL.unquotedName(name)).execute();
      session
          .sql()
          .execute(
              "create sequence {0} start with {1}",
              DSL.unquotedName(name), Sql.number(next.getOrDefault(name, 1L)));
    }
  }

  private static boolean isCatalog(String name) {
    return Names.fold(name).startsWith(CATALOG_PREFIX);
  }

  private Stream<String> unaccounted(Set<String> known) {
    List<String> names = new ArrayList<>();
    try {
      Connection connection = session.connection();
      String schema = connection.getSchema();
      try (ResultSet tables =
          connection
              .getMetaData()
              .getTables(
                  connection.getCatalog(), schema, "%", new String[] {"TABLE", "BASE TABLE"})) {
        while (tables.next()) {
          // The driver took the schema's name for a pattern.
          if (schema.equals(tables.getString("TABLE_SCHEM"))) {
            names.add(tables.getString("TABLE_NAME"));
          }
        }
      }
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
    return names.stream()
        .filter(name -> !known.contains(name) && !STAYING.contains(Names.fold(name)))
        .filter(name -> !name.startsWith(Session.SCRATCH_PREFIX))
        .sorted();
  }

  private StoredTable describe(String name) {
    Table<?> table = Sql.table(name);
    try (Statement statement = session.connection().createStatement();
        ResultSet none =
            statement.executeQuery(
                "select * from " + session.sql().render(table) + " where 1 = 0")) {
      ResultSetMetaData found = none.getMetaData();
      List<Column> columns = new ArrayList<>();
      for (int i = 1; i <= found.getColumnCount(); i++) {
        columns.add(new Column(found.getColumnName(i), type(found, i)));
      }
      return new StoredTable(table, columns, Map.of());
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  private static FieldType type(ResultSetMetaData columns, int i) throws SQLException {
    return switch (columns.getColumnType(i)) {
      case Types.VARCHAR -> FieldType.TEXT;
      case Types.INTEGER -> FieldType.INTEGER;
      case Types.BIGINT -> FieldType.BIGINT;
      case Types.BOOLEAN, Types.BIT -> FieldType.BOOLEAN;
      case Types.DOUBLE -> FieldType.DOUBLE;
      case Types.DECIMAL, Types.NUMERIC ->
          FieldType.decimal(columns.getPrecision(i), columns.getScale(i));
      default ->
          throw new IllegalStateException(
              "The catalog's column "
                  + columns.getColumnName(i)
                  + " has a type that not every engine has.");
    };
  }
}
