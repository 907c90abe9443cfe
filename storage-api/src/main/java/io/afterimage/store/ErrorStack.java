package io.afterimage.store;

import io.afterimage.error.RefusedException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The records that a transfer holds back: bad ones, and later ones of the same key. Correcting and
 * discarding change only the stack; {@link #retry}, or the transfer's next run, then loads what has
 * become free.
 */
public interface ErrorStack {
  /** The transfer's name. */
  String transfer();

  /** The held records, in the order of their arrival. Its fields are those of the source. */
  Selection<HeldRecord> records();

  /**
   * One held record.
   *
   * @throws RefusedException if the stack does not hold it
   */
  HeldRecord record(long id);

  /**
   * Puts other text into some cells of a record, which keeps its place among those of its key.
   *
   * @param cells text by field, or under {@link HeldRecord#MODE}; null or empty text empties a cell
   */
  void correct(long id, Map<String, ? extends @Nullable String> cells);

  /**
   * Takes back an exported file, all or nothing. Each row corrects the record that its column
   * {@link HeldRecord#ID} names; a record or a column that the file lacks stays as it is.
   *
   * @return how many records it changed
   */
  long correct(FileInput corrections);

  /** Removes these records for good, all or none, and counts them. */
  long discard(Collection<Long> ids);

  /** Removes all records for good, and counts them. */
  long discardAll();

  /**
   * Runs the held records through the transfer as it is now, and loads each that is good and has no
   * bad record of its key before it. A standard store still needs {@link StandardStore#activate}.
   * If none is free, the receipt is empty.
   */
  Receipt retry();
}
