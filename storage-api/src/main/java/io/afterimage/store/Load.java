package io.afterimage.store;

import io.afterimage.error.RefusedException;

/**
 * A load in progress. Records stream to the engine in packages, unseen until the commit.
 *
 * <p>Many threads may add at once; each thread's records keep their order. Once a record has been
 * refused, the load can only be closed.
 */
public interface Load extends AutoCloseable {

  /**
   * Adds an after image: a Java record, a map by field name, or a {@link Row}. An {@link Image}
   * brings its own record mode.
   *
   * <p>Names match as a file's header does, so {@code orderId} is {@code order_id}. The first
   * record that does not delete settles which fields the load sends, and the others must agree,
   * unless {@link LoadOptions#fields} names them.
   *
   * @throws RefusedException if a value does not fit
   */
  void add(Object record);

  /** Adds a record with a record mode. */
  void add(RecordMode mode, Object record);

  /** Adds a deletion. The values follow the order of the key's fields. */
  void delete(Object... key);

  /** Makes the load durable, and activates it if its options say so. */
  Receipt commit();

  /** Leaves no trace of a load that was not committed. */
  @Override
  void close();
}
