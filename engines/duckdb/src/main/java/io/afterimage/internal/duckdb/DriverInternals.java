package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Failures;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * The four private members of the driver that we need, so its version is pinned. A vector's memory
 * has the layout of DuckDB's C interface; the driver's accessors take a lock for each value.
 */
final class DriverInternals {
  /** The bytes of one text in a vector: its length, and then itself if it is short. */
  static final int TEXT_BYTES = 16;

  static final int LONGEST_INLINE_TEXT = 12;

  private static final Field READABLE_DATA;
  private static final Field WRITABLE_DATA;
  private static final Field WRITABLE_VALIDITY;
  private static final Method CHECK_ERROR;

  static {
    try {
      READABLE_DATA = DuckDBReadableVector.class.getDeclaredField("data");
      WRITABLE_DATA = DuckDBWritableVector.class.getDeclaredField("data");
      WRITABLE_VALIDITY = DuckDBWritableVector.class.getDeclaredField("validity");
      CHECK_ERROR = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      AccessibleObject.setAccessible(
          new AccessibleObject[] {READABLE_DATA, WRITABLE_DATA, WRITABLE_VALIDITY, CHECK_ERROR},
          true);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(
          "Afterimage needs the version of duckdb_jdbc that it declares", failure);
    }
  }

  private DriverInternals() {}

  static ByteBuffer memoryOf(DuckDBReadableVector vector) {
    return buffer(READABLE_DATA, vector);
  }

  /**
   * The zeroed memory of a vector, whose rows count as set from now on unless they are made NULL.
   */
  static ByteBuffer memoryToFill(DuckDBWritableVector vector) {
    ByteBuffer validity = buffer(WRITABLE_VALIDITY, vector);
    for (int at = 0; at < validity.capacity(); at += Long.BYTES) {
      validity.putLong(at, -1L);
    }
    return buffer(WRITABLE_DATA, vector);
  }

  /** The driver ends a result quietly when its query fails part-way. */
  static void throwIfCutShort(DuckDBChunkedResult result) {
    try {
      CHECK_ERROR.invoke(result);
    } catch (ReflectiveOperationException failure) {
      throw Failures.of(failure.getCause() instanceof SQLException cause ? cause : failure);
    }
  }

  private static ByteBuffer buffer(Field field, Object vector) {
    try {
      return (ByteBuffer) field.get(vector);
    } catch (IllegalAccessException failure) {
      throw Failures.of(failure);
    }
  }
}
