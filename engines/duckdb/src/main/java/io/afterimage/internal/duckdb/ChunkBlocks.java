package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Block;
import io.afterimage.internal.engine.Blocks;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Copies a result straight from the memory of its vectors. */
final class ChunkBlocks extends Blocks {
  private final DuckDBPreparedStatement statement;
  private final DuckDBChunkedResult result;
  private final Vector[] vectors;
  private int rows;
  private int row;

  /**
   * One column of the current chunk.
   *
   * @param validity a bit for each row that is not NULL; absent if none is
   * @param width the bytes of a value that can be packed, else 0
   */
  private record Vector(
      DuckDBReadableVector values, ByteBuffer memory, @Nullable ByteBuffer validity, int width) {}

  ChunkBlocks(DuckDBPreparedStatement statement, List<FieldType> types) throws SQLException {
    super(types);
    this.statement = statement;
    this.result = statement.query();
    this.vectors = new Vector[types.size()];
  }

  @Override
  protected boolean addRow(Block to) {
    try {
      if (row == rows && !nextChunk(to)) {
        DriverInternals.throwIfCutShort(result);
        return false;
      }
    } catch (DuckDBFunctions.FunctionException | IllegalStateException failure) {
      throw Failures.of(failure);
    }
    for (int column = 0; column < vectors.length; column++) {
      Vector vector = vectors[column];
      ByteBuffer validity = vector.validity();
      if (validity != null && (validity.getLong(row / Long.SIZE * Long.BYTES) >>> row & 1) == 0) {
        to.addEmpty();
      } else if (vector.width() > 0) {
        to.add(number(vector.memory(), vector.width()));
      } else if (to.type(column).isText()) {
        addText(to, vector.memory());
      } else {
        to.addObject(vector.values().getBigDecimal(row));
      }
    }
    row++;
    return true;
  }

  @Override
  public void close() {
    Failures.closeQuietly(result);
    Failures.closeQuietly(statement);
  }

  private long number(ByteBuffer memory, int width) {
    return switch (width) {
      case Long.BYTES -> memory.getLong(row * Long.BYTES);
      case Integer.BYTES -> memory.getInt(row * Integer.BYTES);
      case Short.BYTES -> memory.getShort(row * Short.BYTES);
      default -> memory.get(row);
    };
  }

  private void addText(Block to, ByteBuffer memory) {
    int at = row * DriverInternals.TEXT_BYTES;
    int length = memory.getInt(at);
    if (length <= DriverInternals.LONGEST_INLINE_TEXT) {
      to.add(memory, at + Integer.BYTES, length);
    } else {
      to.add(ByteBuffer.wrap(DriverInternals.longText(memory, row)), 0, length);
    }
  }

  private boolean nextChunk(Block block) {
    do {
      if (!result.nextChunk()) {
        return false;
      }
    } while (result.chunk().rowCount() == 0);
    rows = (int) result.chunk().rowCount();
    row = 0;
    for (int column = 0; column < vectors.length; column++) {
      DuckDBReadableVector values = result.chunk().vector(column);
      vectors[column] =
          new Vector(
              values,
              DriverInternals.memoryOf(values),
              DriverInternals.validityOf(values),
              block.isPacked(column) ? VectorWriter.width(block.type(column)) : 0);
    }
    return true;
  }
}
