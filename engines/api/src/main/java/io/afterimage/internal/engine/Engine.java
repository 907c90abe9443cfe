package io.afterimage.internal.engine;

/** An open database. */
public interface Engine extends AutoCloseable {

  /** A connection of its own, for one thread at a time. */
  Session openSession();

  @Override
  void close();
}
