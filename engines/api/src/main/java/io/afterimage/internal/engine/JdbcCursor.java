package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a result through plain JDBC. */
public final class JdbcCursor implements Cursor {
  private static final int FETCH_ROWS = 2_000;
  private static final int FETCH_BYTES = 64 << 20;

  /** What a value takes in a driver's buffer, apart from its text. */
  private static final int VALUE_BYTES = 100;

  private final Statement statement;
  private final ResultSet result;
  private final List<FieldType> types;
  private final TimeReader times;

  /** Reads dates and timestamps, on which drivers differ. */
  public interface TimeReader {
    /** The {@code LocalDate} or {@code Instant} in a column. */
    @Nullable Object read(ResultSet result, int column, FieldType type) throws SQLException;
  }

  /** Runs the query on a statement, which it takes over. */
  public JdbcCursor(Statement statement, String query, List<FieldType> types, TimeReader times)
      throws SQLException {
    this.statement = statement;
    this.types = types;
    this.times = times;
    statement.setFetchSize(fetchSize(types));
    this.result = statement.executeQuery(query);
  }

  /** As many rows as the heap can spare if every text is at its longest. */
  private static int fetchSize(List<FieldType> types) {
    long rowBytes = types.stream().mapToLong(type -> VALUE_BYTES + mostTextBytes(type)).sum();
    return (int) Math.max(1, Math.min(FETCH_ROWS, FETCH_BYTES / rowBytes));
  }

  /** In UTF-8. A code counts code points, and free text UTF-16 units. */
  private static int mostTextBytes(FieldType type) {
    return switch (type.kind()) {
      case CODE -> 4 * type.size();
      case TEXT -> 3 * Limits.VALUE_CHARACTERS;
      default -> 0;
    };
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    try {
      if (!result.next()) {
        return null;
      }
      @Nullable Object[] row = new Object[types.size()];
      for (int i = 0; i < row.length; i++) {
        Object value = value(i + 1, types.get(i));
        row[i] = result.wasNull() ? null : value;
      }
      return row;
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  private @Nullable Object value(int column, FieldType type) throws SQLException {
    return switch (type.kind()) {
      case CODE, TEXT -> result.getString(column);
      case INTEGER -> result.getInt(column);
      case BIGINT -> result.getLong(column);
      case DOUBLE -> result.getDouble(column);
      case BOOLEAN -> result.getBoolean(column);
      case DATE, TIMESTAMP -> times.read(result, column, type);
      case DECIMAL -> {
        BigDecimal number = result.getBigDecimal(column);
        yield number == null ? null : number.setScale(type.scale(), RoundingMode.UNNECESSARY);
      }
    };
  }

  @Override
  public void close() {
    Failures.closeQuietly(statement);
  }
}
