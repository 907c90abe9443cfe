package io.afterimage.internal.engine;

import java.nio.file.Path;
import java.util.List;
import org.jooq.Select;
import org.jooq.Table;

/** Parquet files, for an engine that reads and writes them itself. */
public interface Parquet {
  /** How values are laid out in a file. */
  enum Encoding {
    /** As every reader knows it. */
    COMMON,
    /** By the deltas of the format's second version, which are smaller and quicker to write. */
    DENSE
  }

  /**
   * Writes the rows of a query.
   *
   * @param largestRow about how many bytes it has, which bounds the memory that a row group takes
   */
  void write(Session session, Select<?> rows, Path file, long largestRow, Encoding encoding);

  /** The rows of a file, with its columns under their names. */
  Table<?> read(Path file);

  /** The names of a file's decimal columns and members that {@link #read} would round. */
  List<String> wideDecimals(Session session, Path file);
}
