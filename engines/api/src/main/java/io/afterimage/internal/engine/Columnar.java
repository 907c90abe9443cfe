package io.afterimage.internal.engine;

import io.afterimage.internal.record.CsvLayout;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;

/** The shortcuts of an engine that scans files and whole tables faster than it follows an index. */
public interface Columnar {

  /** Whether it would read exactly this file, as its name is spelt. */
  boolean canScan(CsvLayout layout);

  /** The records of a file, in the file's order. {@link #scanned} names their columns. */
  Table<?> scan(CsvLayout layout, boolean parallel);

  /** A column of a {@link #scan}, counted from 0. */
  Field<Object> scanned(int column);

  /** A number that rises by one with each row of an insert. It holds within a transaction. */
  Field<Object> rowId(Table<?> table);

  /**
   * Queries that give a row where they suspect two rows of sharing a key, cheapest first. If any
   * gives none, the keys are unique.
   */
  List<Select<?>> suspectRepeats(Table<?> rows, Condition condition, List<Column> key);

  /** An aggregate over rows that ignores their order, as text. */
  Field<String> checksum(List<Field<Object>> values);

  /** What a {@link #checksum} depends on besides the rows, as text. */
  Field<String> checksumMethod();
}
