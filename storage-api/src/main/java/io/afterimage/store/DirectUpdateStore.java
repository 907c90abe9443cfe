package io.afterimage.store;

/** One table that is changed by key, visibly at once. A load is an upsert. */
public interface DirectUpdateStore extends Store {

  /** Begins a batch, which is applied in order, whole or not at all. */
  Batch beginBatch();

  /** Deletes the rows that meet a condition. */
  Receipt delete(String condition);

  /** Changes by key. Records are those of {@link Load#add(Object)}, and send the same fields. */
  interface Batch extends AutoCloseable {

    /** Adds a row. The commit is refused if its key is there by then. */
    Batch insert(Object record);

    /** Sets the sent fields of a row. The commit is refused if its key is not there by then. */
    Batch update(Object record);

    /** Adds a row, or sets its sent fields. */
    Batch upsert(Object record);

    /** Removes the row with this key, if there is one. */
    Batch delete(Object... key);

    /** Applies the batch as one request. */
    Receipt commit();

    /** Leaves no trace of a batch that was not committed. */
    @Override
    void close();
  }
}
