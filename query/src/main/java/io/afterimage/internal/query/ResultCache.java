package io.afterimage.internal.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.afterimage.internal.catalog.Stamp;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Session;
import io.afterimage.store.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Small results, each with the stamp of all that it read. No writer has to tell the cache anything:
 * each use compares the stamp with the catalog, so the writes of other processes count too.
 */
final class ResultCache {
  private static final int ALL_BYTES = 32 << 20;
  private static final int RESULT_BYTES = 2 << 20;
  private static final int BYTES_AN_OBJECT = 48;

  private final Cache<Key, Result> results =
      Caffeine.newBuilder()
          .maximumWeight(ALL_BYTES)
          .<Key, Result>weigher((key, result) -> key.bytes() + result.bytes())
          .executor(Runnable::run)
          .build();

  private record Key(int modelVersion, Question question) {
    int bytes() {
      return question.steps().stream().mapToInt(step -> bytesOf(step.toString())).sum()
          + 20 * BYTES_AN_OBJECT;
    }
  }

  record Result(Stamp stamp, Row.Header header, List<@Nullable Object[]> rows, int bytes) {
    /** Readers share the arrays, which a row never changes or shows. */
    Cursor cursor() {
      Iterator<@Nullable Object[]> rest = rows.iterator();
      return new Cursor() {
        @Override
        public @Nullable Object @Nullable [] next() {
          return rest.hasNext() ? rest.next() : null;
        }

        @Override
        public void close() {}
      };
    }
  }

  /** The result that is right for the session's transaction, if it is here. */
  Optional<Result> find(Session session, int modelVersion, Question question) {
    return Optional.ofNullable(results.getIfPresent(new Key(modelVersion, question)))
        .filter(result -> result.stamp().equals(Stamp.of(session, result.stamp().objects())));
  }

  /** Wraps a cursor, so that its rows are kept if they are few and all get read. */
  UnaryOperator<Cursor> keeping(
      int modelVersion, Question question, Stamp stamp, Row.Header header) {
    Key key = new Key(modelVersion, question);
    return cursor ->
        new Recording(
            cursor, (rows, bytes) -> results.put(key, new Result(stamp, header, rows, bytes)));
  }

  private static int bytesOf(@Nullable Object value) {
    return BYTES_AN_OBJECT + (value instanceof String text ? 2 * text.length() : 0);
  }

  private static final class Recording implements Cursor {
    private final Cursor cursor;
    private final BiConsumer<List<@Nullable Object[]>, Integer> whenWhole;
    private @Nullable List<@Nullable Object[]> rows = new ArrayList<>();
    private int bytes;

    Recording(Cursor cursor, BiConsumer<List<@Nullable Object[]>, Integer> whenWhole) {
      this.cursor = cursor;
      this.whenWhole = whenWhole;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
      @Nullable Object[] row = cursor.next();
      if (rows != null && row == null) {
        whenWhole.accept(rows, bytes);
      } else if (rows != null && row != null) {
        rows.add(row);
        for (Object value : row) {
          bytes += bytesOf(value);
        }
        rows = bytes > RESULT_BYTES ? null : rows;
      }
      return row;
    }

    @Override
    public void close() {
      cursor.close();
    }
  }
}
