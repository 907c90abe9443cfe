package io.afterimage.internal.formula;

import io.afterimage.fixtures.PostgresServer;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** One table of awkward values on one engine. */
final class EdgeTable implements AutoCloseable {
  static final List<FieldDefinition> FIELDS =
      Stream.of(
              "id integer",
              "code text(8)",
              "note text",
              "n integer",
              "big bigint",
              "price decimal(15,2)",
              "wide decimal(31,2)",
              "fine decimal(31,20)",
              "ratio double",
              "paid boolean",
              "due date",
              "at timestamp")
          .map(field -> field.split(" "))
          .map(field -> FieldDefinition.of(field[0], Role.PLAIN, FieldType.parse(field[1])))
          .toList();

  /** By column, in the order of the fields. The last row is empty. */
  private static final String[][] VALUES = {
    {"1", "2", "3", "4", "5", "6"},
    {"a", "A", "ab", "50%_!", "\uFFFD", null},
    {"a", "a ", "a\t", " Größe\\ ", "😀é", null},
    {"7", "-7", "0", "2147483647", "-2147483648", null},
    {"2", "3", "-1", "9223372036854775807", "-9223372036854775808", null},
    {"2.50", "-2.50", "0.00", "9999999999999.99", "-0.05", null},
    {"2.00", "-1.00", "0.01", "99999999999999999999999999999.99", "-12345678901234567.89", null},
    {"3", "0.00000000000000000001", "0.01", "99999999999.99999999999999999999", "-0.5", null},
    {"0.1", "-2.5", "0", "1.005", "1e-300", null},
    {"true", "false", "true", "false", "true", null},
    {"2024-02-29", "1582-10-10", "0001-01-01", "9999-12-31", "1969-12-31", null},
    {
      "2024-02-29T00:00:00Z",
      "2026-03-29T02:30:00Z",
      "0001-01-01T00:00:00Z",
      "9999-12-31T23:59:59.999999Z",
      "1969-12-31T23:59:59.999999Z",
      null
    }
  };

  static final int ROWS = VALUES[0].length;

  private static final Table<?> TABLE = Sql.table("edges");
  private static final Field<Object> ID = column("id");

  private final Engine engine;
  private final Session session;

  EdgeTable(String engineName, Path folder) {
    EngineProvider provider =
        ServiceLoader.load(EngineProvider.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(each -> each.name().equals(engineName))
            .findFirst()
            .orElseThrow();
    String url = provider.embeddedUrl(folder).orElseGet(PostgresServer::freshUrl);
    engine = provider.open(url, true, Map.of());
    session = engine.openSession();
    List<Column> columns =
        FIELDS.stream().map(field -> new Column(field.name(), field.type())).toList();
    session.write(
        () -> {
          session.createTable(TABLE, columns);
          session.append(TABLE, columns, new Values());
          return ROWS;
        });
  }

  static Object value(int row, int column) {
    String text = VALUES[column][row];
    FieldType type = FIELDS.get(column).type();
    return text == null
        ? null
        : switch (type.kind()) {
          case CODE, TEXT -> text;
          case INTEGER -> Integer.valueOf(text);
          case BIGINT -> Long.valueOf(text);
          case DECIMAL -> new BigDecimal(text).setScale(type.scale());
          case DOUBLE -> Double.valueOf(text);
          case BOOLEAN -> Boolean.valueOf(text);
          case DATE -> LocalDate.parse(text);
          case TIMESTAMP -> Instant.parse(text);
        };
  }

  /** The ids of the rows that a condition selects. */
  List<Object> select(String condition) {
    return read(ID, FieldType.INTEGER, where(condition));
  }

  /** A formula's value in each row that a condition selects. */
  List<Object> compute(String text, String condition) {
    Formula formula = Formula.parse(text, FIELDS);
    return read(
        formula.toSql(session.dialect(), EdgeTable::column), formula.type(), where(condition));
  }

  @Override
  public void close() {
    session.close();
    engine.close();
  }

  private Condition where(String condition) {
    return RowCondition.parse(condition, FIELDS).toSql(session.dialect(), EdgeTable::column);
  }

  private List<Object> read(Field<Object> value, FieldType type, Condition where) {
    Select<?> query = DSL.select(value.as("result")).from(TABLE).where(where).orderBy(ID);
    return session.read(
        () -> {
          List<Object> values = new ArrayList<>();
          try (Cursor cursor = session.cursor(query, List.of(type))) {
            for (Object[] row = cursor.next(); row != null; row = cursor.next()) {
              values.add(row[0]);
            }
          }
          return values;
        });
  }

  private static Field<Object> column(String name) {
    return DSL.field(DSL.name(name));
  }

  private static final class Values implements Rows {
    @Override
    public int size() {
      return ROWS;
    }

    @Override
    public Object get(int row, int column) {
      return value(row, column);
    }
  }
}
