package io.afterimage.internal.duckdb;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.model.FieldType;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result a column of a chunk at a time, which is several times as fast as a ResultSet. From
 * the third chunk on, another thread decodes the next while the caller walks through this one.
 */
final class ChunkCursor implements Cursor {
  private static final int CHUNKS_BEFORE_READING_AHEAD = 2;

  private final DuckDBPreparedStatement statement;
  private final DuckDBChunkedResult result;
  private final List<VectorReader> readers;
  private @Nullable ExecutorService helper;
  private @Nullable CompletableFuture<@Nullable Object[][]> ahead;
  private @Nullable Object[][] chunk = new Object[0][];
  private int position;
  private int chunks;

  ChunkCursor(DuckDBPreparedStatement statement, List<FieldType> types) throws SQLException {
    this.statement = statement;
    this.readers = types.stream().map(VectorReader::new).toList();
    this.result = statement.query();
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    if (position == chunk.length) {
      chunk = ahead == null ? fetch() : await(ahead);
      position = 0;
      if (chunk.length == 0) {
        return null;
      }
      if (++chunks >= CHUNKS_BEFORE_READING_AHEAD) {
        if (helper == null) {
          helper =
              Executors.newSingleThreadExecutor(
                  new ThreadFactoryBuilder()
                      .setDaemon(true)
                      .setNameFormat("afterimage-reader")
                      .build());
        }
        ahead = CompletableFuture.supplyAsync(this::fetch, helper);
      }
    }
    return chunk[position++];
  }

  @Override
  public void close() {
    if (ahead != null) {
      // The chunk's memory must outlive the thread that reads it.
      Failures.closeQuietly(ahead::join);
    }
    if (helper != null) {
      helper.shutdown();
    }
    Failures.closeQuietly(result);
    Failures.closeQuietly(statement);
  }

  /** The next rows; none at the end. */
  private @Nullable Object[][] fetch() {
    try {
      while (result.nextChunk()) {
        DuckDBDataChunkReader vectors = result.chunk();
        if (vectors.rowCount() > 0) {
          @Nullable Object[][] rows = new Object[(int) vectors.rowCount()][];
          Arrays.setAll(rows, row -> new Object[readers.size()]);
          for (int column = 0; column < readers.size(); column++) {
            readers.get(column).read(vectors.vector(column), rows, column);
          }
          return rows;
        }
      }
    } catch (DuckDBFunctions.FunctionException | IllegalStateException failure) {
      throw Failures.of(failure);
    }
    DriverInternals.throwIfCutShort(result);
    return new Object[0][];
  }

  private static @Nullable Object[][] await(CompletableFuture<@Nullable Object[][]> rows) {
    try {
      return rows.join();
    } catch (CompletionException failure) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(failure.getCause(), failure));
      throw failure;
    }
  }
}
