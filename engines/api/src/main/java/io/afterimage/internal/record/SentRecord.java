package io.afterimage.internal.record;

import io.afterimage.store.RecordMode;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record that may be bad, together with the text from which it was read. */
public interface SentRecord {
  /** The name under which {@link #cells} holds the record mode, if that was sent. */
  String MODE_CELL = "_recordmode";

  /** Its mode; an after image if that cell is bad. */
  RecordMode mode();

  /** As for {@link RecordSink}. Null where a cell is bad, so a bad record may yet have its key. */
  @Nullable Object[] values();

  /** Why it cannot be loaded, which is its first fault; empty for a good record. */
  Optional<Fault> fault();

  /** Its cells as they were sent, by field name, in the file's order. An empty one is "". */
  Map<String, String> cells();

  /** Where it stands: "a.csv, line 7". */
  String place();

  /**
   * A line of text to keep with the cells, so that they mean the same away from their file: what
   * that showed of its decimal mark, for one.
   */
  String conventions();

  /**
   * What is wrong with a record. Cause and way out are sentences without their full stop.
   *
   * @param field null if it is the record as a whole
   */
  record Fault(@Nullable String field, String cause, String wayOut) {}
}
