package io.afterimage.internal.sql;

import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import io.afterimage.store.ResultColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A rendered statement whose columns are cast to the types that fields can have. */
final class TypedSelect {
  private final Session session;
  private final String from;
  private final List<ResultColumn> columns = new ArrayList<>();

  /** Asks the engine what the statement yields. */
  TypedSelect(Session session, String select, Tree tree) {
    this.session = session;
    try (PreparedStatement statement = session.connection().prepareStatement(select)) {
      ResultSetMetaData result = statement.getMetaData();
      int count = result.getColumnCount();
      from =
          IntStream.range(0, count)
              .mapToObj(i -> "c" + i)
              .collect(Collectors.joining(", ", " from (" + select + ") as r (", ")"));
      List<Integer> unsized = new ArrayList<>();
      Set<String> taken = new HashSet<>();
      for (int i = 0; i < count; i++) {
        String wanted = tree.columnName(i, result.getColumnLabel(i + 1));
        String name = wanted;
        for (int repeat = 2; !taken.add(Names.fold(name)); repeat++) {
          name = wanted + "_" + repeat;
        }
        columns.add(new ResultColumn(name, type(result, i + 1)));
        if (result.getColumnType(i + 1) == Types.NUMERIC && result.getPrecision(i + 1) == 0) {
          unsized.add(i);
        }
      }
      if (!unsized.isEmpty()) {
        measure(unsized);
      }
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  /** Makes those columns timestamps that are so in a twin of the statement. */
  void adoptTimestamps(String twin) {
    try (PreparedStatement statement = session.connection().prepareStatement(twin)) {
      for (int i = 0; i < columns.size(); i++) {
        if (statement.getMetaData().getColumnType(i + 1) == Types.TIMESTAMP) {
          columns.set(i, new ResultColumn(columns.get(i).name(), FieldType.TIMESTAMP));
        }
      }
    } catch (SQLSyntaxErrorException computesWithTheNumbers) {
      // They then stay numbers.
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  List<ResultColumn> columns() {
    return List.copyOf(columns);
  }

  /** Runs it for a caller who may take long. */
  Cursor open() {
    List<FieldType> types = columns.stream().map(ResultColumn::type).toList();
    String casts =
        IntStream.range(0, types.size())
            .mapToObj(i -> cast("c" + i, types.get(i)))
            .collect(Collectors.joining(", "));
    return session.handOver(session.cursor("select " + casts + from, types), types);
  }

  long count() {
    String query = "select " + cast("count(*)", FieldType.BIGINT) + from;
    try (Cursor cursor = session.cursor(query, List.of(FieldType.BIGINT))) {
      return (Long) Objects.requireNonNull(Objects.requireNonNull(cursor.next())[0]);
    }
  }

  private String cast(String value, FieldType type) {
    return "cast(" + value + " as " + session.dialect().typeName(type) + ")";
  }

  private static FieldType type(ResultSetMetaData result, int column) throws SQLException {
    if (result.getColumnTypeName(column).equals("HUGEINT")) {
      return FieldType.decimal(Limits.DECIMAL_DIGITS, 0);
    }
    return switch (result.getColumnType(column)) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> FieldType.INTEGER;
      case Types.BIGINT -> FieldType.BIGINT;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> FieldType.DOUBLE;
      case Types.BIT, Types.BOOLEAN -> FieldType.BOOLEAN;
      case Types.DATE -> FieldType.DATE;
      case Types.TIMESTAMP -> FieldType.TIMESTAMP;
      case Types.DECIMAL, Types.NUMERIC ->
          FieldType.decimal(
              Math.min(Math.max(1, result.getPrecision(column)), Limits.DECIMAL_DIGITS),
              Math.min(result.getScale(column), Limits.DECIMAL_DIGITS));
      default -> FieldType.TEXT;
    };
  }

  /**
   * PostgreSQL gives a computed decimal no size, so only its values tell how many places it has.
   */
  private void measure(List<Integer> positions) {
    String sizes =
        positions.stream()
            .map("max(scale(c%1$s)), length(cast(trunc(max(abs(c%1$s))) as varchar))"::formatted)
            .collect(Collectors.joining(", "));
    List<FieldType> types = Collections.nCopies(2 * positions.size(), FieldType.INTEGER);
    try (Cursor cursor = session.cursor("select " + sizes + from, types)) {
      @Nullable Object[] found = Objects.requireNonNull(cursor.next());
      for (int i = 0; i < positions.size(); i++) {
        int places = (Integer) Objects.requireNonNullElse(found[2 * i], 0);
        int room =
            Limits.DECIMAL_DIGITS - (Integer) Objects.requireNonNullElse(found[2 * i + 1], 0);
        FieldType type =
            FieldType.decimal(Limits.DECIMAL_DIGITS, Math.max(0, Math.min(places, room)));
        int position = positions.get(i);
        columns.set(position, new ResultColumn(columns.get(position).name(), type));
      }
    }
  }
}
