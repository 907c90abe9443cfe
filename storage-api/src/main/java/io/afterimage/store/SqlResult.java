package io.afterimage.store;

import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of a running SELECT, which can be walked once. It sees all objects at one moment, and
 * holds a connection until it is closed or has been read to its end.
 */
public interface SqlResult extends Iterable<Row>, AutoCloseable {
  /** The columns, whose names differ in more than letter case. */
  List<ResultColumn> columns();

  /** The rows that have not been read yet. Closing the stream closes the result. */
  Stream<Row> stream();

  /** Counts in the engine, by running the statement afresh. */
  long count();

  @Override
  void close();
}
