package io.afterimage.internal.duckdb;

import com.google.common.base.Throwables;
import io.afterimage.internal.engine.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * The private members of the driver that we need, so its version is pinned. A vector's memory has
 * the layout of DuckDB's C interface; the driver's accessors take a lock for each value.
 */
final class DriverInternals {
  /** The bytes of one text in a vector: its length, and then itself if it is short. */
  static final int TEXT_BYTES = 16;

  static final int LONGEST_INLINE_TEXT = 12;

  private static final Field READABLE_DATA = field(DuckDBReadableVector.class, "data");
  private static final Field READABLE_VALIDITY = field(DuckDBReadableVector.class, "validity");
  private static final Field WRITABLE_DATA = field(DuckDBWritableVector.class, "data");
  private static final Field WRITABLE_VALIDITY = field(DuckDBWritableVector.class, "validity");
  private static final Method CHECK_ERROR =
      method(DuckDBChunkedResult.class.getName(), "checkError");

  private static final MethodHandle LONG_TEXT =
      handle(
          method(
              "org.duckdb.DuckDBBindings",
              "duckdb_vector_get_string",
              ByteBuffer.class,
              long.class));

  private DriverInternals() {}

  static Field field(Class<?> owner, String name) {
    return opened(() -> owner.getDeclaredField(name));
  }

  static Method method(String owner, String name, Class<?>... parameters) {
    return opened(() -> Class.forName(owner).getDeclaredMethod(name, parameters));
  }

  /** What a member of the driver has thrown. */
  static RuntimeException failure(ReflectiveOperationException failure) {
    return Failures.of(failure.getCause() instanceof SQLException cause ? cause : failure);
  }

  static ByteBuffer memoryOf(DuckDBReadableVector vector) {
    return buffer(READABLE_DATA, vector);
  }

  static @Nullable ByteBuffer validityOf(DuckDBReadableVector vector) {
    return buffer(READABLE_VALIDITY, vector);
  }

  /** The UTF-8 of a text that lies outside its vector's memory. */
  static byte[] longText(ByteBuffer memory, long row) {
    try {
      return (byte[]) LONG_TEXT.invokeExact(memory, row);
    } catch (Throwable failure) {
      Throwables.throwIfUnchecked(failure);
      throw new IllegalStateException(failure);
    }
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
      throw failure(failure);
    }
  }

  private static <T extends AccessibleObject> T opened(Callable<T> finding) {
    try {
      T member = finding.call();
      member.setAccessible(true);
      return member;
    } catch (Exception failure) {
      throw new LinkageError(
          "Afterimage needs the version of duckdb_jdbc that it declares", failure);
    }
  }

  private static MethodHandle handle(Method opened) {
    try {
      return MethodHandles.lookup().unreflect(opened);
    } catch (IllegalAccessException failure) {
      throw Failures.of(failure);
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
