package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Reads a result a column of a chunk at a time, which is several times as fast as a ResultSet. */
final class ChunkCursor implements Cursor {
  private final DuckDBPreparedStatement statement;
  private final DuckDBChunkedResult result;
  private final List<FieldType> types;
  private @Nullable Object[][] chunk = new Object[0][];
  private int position;

  ChunkCursor(DuckDBPreparedStatement statement, List<FieldType> types) throws SQLException {
    this.statement = statement;
    this.types = types;
    this.result = statement.query();
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    try {
      while (position == chunk.length) {
        if (!result.nextChunk()) {
          throwIfCutShort();
          return null;
        }
        decode(result.chunk());
      }
      return chunk[position++];
    } catch (DuckDBFunctions.FunctionException | IllegalStateException failure) {
      throw Failures.of(failure);
    }
  }

  /**
   * The driver ends a result quietly when the query fails part-way, and keeps the check that would
   * tell to itself.
   */
  private void throwIfCutShort() {
    try {
      Method check = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      check.setAccessible(true);
      check.invoke(result);
    } catch (ReflectiveOperationException failure) {
      throw Failures.of(failure.getCause() instanceof SQLException cause ? cause : failure);
    }
  }

  private void decode(DuckDBDataChunkReader reader) {
    chunk = new Object[(int) reader.rowCount()][types.size()];
    position = 0;
    for (int column = 0; column < types.size(); column++) {
      DuckDBReadableVector vector = reader.vector(column);
      FieldType.Kind kind = types.get(column).kind();
      for (int row = 0; row < chunk.length; row++) {
        if (!vector.isNull(row)) {
          chunk[row][column] = value(vector, row, kind);
        }
      }
    }
  }

  private static Object value(DuckDBReadableVector vector, int row, FieldType.Kind kind) {
    return switch (kind) {
      case CODE, TEXT -> vector.getString(row);
      case INTEGER -> vector.getInt(row);
      case BIGINT -> vector.getLong(row);
      case DECIMAL -> vector.getBigDecimal(row);
      case DOUBLE -> vector.getDouble(row);
      case BOOLEAN -> vector.getBoolean(row);
      case DATE -> vector.getLocalDate(row);
      case TIMESTAMP -> vector.getLocalDateTime(row).toInstant(ZoneOffset.UTC);
    };
  }

  @Override
  public void close() {
    Failures.closeQuietly(result);
    Failures.closeQuietly(statement);
  }
}
