package io.afterimage.internal.migration;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredFormat;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** What a warehouse's schema holds: the catalog, the tables of objects, and those of its user. */
record Schema(Session session) {
  private static final Set<String> CATALOG = StoredFormat.catalogNames();

  /** Each warehouse has its own of these, or needs none once its unfinished work is left behind. */
  private static final Set<String> STAYING =
      Set.of(
          "afterimage_format",
          "afterimage_open_load",
          Ledger.NAME,
          "databasechangelog",
          "databasechangeloglock");

  /** The catalog's tables that travel. */
  List<StoredTable> catalog() {
    return tables().filter(Schema::isCatalog).map(this::describe).toList();
  }

  /** The tables that belong to neither the catalog nor an object. */
  List<String> foreign(Set<String> ofObjects) {
    return tables().filter(name -> !isCatalog(name) && !ofObjects.contains(name)).toList();
  }

  /** For each of the catalog's sequences, a value above all that it has given out. */
  Map<String, Long> sequences() {
    Map<String, Long> next = new TreeMap<>();
    for (Record row : session.sql().fetch(session.dialect().bulk().sequences())) {
      String name = Names.fold(row.get(0, String.class));
      if (isCatalog(name)) {
        next.put(name, Optional.ofNullable(row.get(1, Long.class)).orElseThrow(() -> hidden(name)));
      }
    }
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

  private static RefusedException hidden(String sequence) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE,
        "This role may not read the sequence "
            + sequence
            + ", so a copy would give out the same ids again.\nNothing was copied. Grant it SELECT on the schema's sequences.");
  }

  private static boolean isCatalog(String name) {
    return CATALOG.contains(Names.fold(name));
  }

  private Stream<String> tables() {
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
        .filter(name -> !STAYING.contains(Names.fold(name)))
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
