package io.afterimage.store;

/** A read of rows. Immutable: each step returns a new query. */
public interface RowQuery extends Selection<Row> {

  /** Only rows that meet a SQL condition over the store's fields, as well as any earlier one. */
  RowQuery where(String condition);

  /** The rows as they were after a request. The id of a load stands for its activation. */
  RowQuery asOf(long request);

  /** At most so many rows. */
  RowQuery limit(long rows);
}
