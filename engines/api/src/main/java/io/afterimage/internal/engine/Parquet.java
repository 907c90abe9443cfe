package io.afterimage.internal.engine;

import java.nio.file.Path;
import org.jooq.Select;
import org.jooq.Table;

/** Parquet files, for an engine that reads and writes them itself. */
public interface Parquet {
  /**
   * Writes the rows of a query.
   *
   * @param largestRow about how many bytes it has, which bounds the memory that a row group takes
   */
  void write(Session session, Select<?> rows, Path file, long largestRow);

  /** The rows of a file, with its columns under their names. */
  Table<?> read(Path file);
}
