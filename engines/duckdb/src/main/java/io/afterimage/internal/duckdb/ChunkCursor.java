package io.afterimage.internal.duckdb;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Futures;
import io.afterimage.model.FieldType;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result a column of a chunk at a time, which is several times as fast as a ResultSet. From
 * the third slice on, another thread decodes the next while the caller walks through this one. A
 * slice is a whole chunk, unless that holds more text than the heap should.
 */
final class ChunkCursor implements Cursor {
  private static final int SLICES_BEFORE_READING_AHEAD = 2;

  /** With only one, the helper would stand still until the caller has woken up. */
  private static final int SLICES_AHEAD = 3;

  private static final int SLICE_BYTES = 4 << 20;

  private final Runnable onClose;
  private final DuckDBChunkedResult result;
  private final List<VectorReader> readers;
  private @Nullable ExecutorService helper;
  private final Deque<CompletableFuture<@Nullable Object[][]>> ahead = new ArrayDeque<>();
  private @Nullable Object[][] slice = new Object[0][];
  private int position;
  private int slices;
  private boolean ended;
  private boolean closed;

  /** The bytes of long text in each row of the current chunk. */
  private int[] textBytes = new int[0];

  private int decoded;

  ChunkCursor(DuckDBPreparedStatement statement, List<FieldType> types, Runnable onClose)
      throws SQLException {
    this.onClose = onClose;
    this.readers = types.stream().map(VectorReader::new).toList();
    this.result = statement.query();
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    if (ended) {
      return null;
    }
    if (position == slice.length) {
      slice = ahead.isEmpty() ? fetch() : Futures.resultOf(ahead.remove());
      position = 0;
      if (slice.length == 0) {
        ended = true;
        return null;
      }
      if (++slices >= SLICES_BEFORE_READING_AHEAD) {
        if (helper == null) {
          helper =
              Executors.newSingleThreadExecutor(
                  new ThreadFactoryBuilder()
                      .setDaemon(true)
                      .setNameFormat("afterimage-reader")
                      .build());
        }
        while (ahead.size() < SLICES_AHEAD) {
          ahead.add(CompletableFuture.supplyAsync(this::fetch, helper));
        }
      }
    }
    return slice[position++];
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    ended = true;
    // The chunk's memory must outlive the thread that reads it.
    ahead.forEach(slice -> Failures.closeQuietly(slice::join));
    if (helper != null) {
      helper.shutdown();
    }
    Failures.closeQuietly(result);
    onClose.run();
  }

  /** The next rows; none at the end. */
  private @Nullable Object[][] fetch() {
    try {
      if (decoded < textBytes.length || nextChunk()) {
        return decodeSlice();
      }
    } catch (DuckDBFunctions.FunctionException | IllegalStateException failure) {
      throw Failures.of(failure);
    }
    DriverInternals.throwIfCutShort(result);
    return new Object[0][];
  }

  private boolean nextChunk() {
    while (result.nextChunk()) {
      DuckDBDataChunkReader vectors = result.chunk();
      if (vectors.rowCount() > 0) {
        textBytes = new int[(int) vectors.rowCount()];
        decoded = 0;
        for (int column = 0; column < readers.size(); column++) {
          readers.get(column).addTextBytes(vectors.vector(column), textBytes);
        }
        return true;
      }
    }
    return false;
  }

  private @Nullable Object[][] decodeSlice() {
    int first = decoded;
    long bytes = 0;
    while (decoded < textBytes.length && bytes < SLICE_BYTES) {
      bytes += textBytes[decoded++];
    }
    @Nullable Object[][] rows = new Object[decoded - first][];
    Arrays.setAll(rows, row -> new Object[readers.size()]);
    DuckDBDataChunkReader vectors = result.chunk();
    for (int column = 0; column < readers.size(); column++) {
      readers.get(column).read(vectors.vector(column), first, rows, column);
    }
    return rows;
  }
}
