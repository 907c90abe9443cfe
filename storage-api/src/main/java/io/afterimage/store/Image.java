package io.afterimage.store;

import org.jspecify.annotations.Nullable;

/**
 * One entry of a change log, or one record of a write-optimized store. Packages and records count
 * from 1, and may have gaps.
 */
public record Image(long request, int packageNumber, long record, RecordMode mode, Row row) {

  /** The value of a field; a figure is negated in a before or reverse image. */
  public @Nullable Object get(String field) {
    return row.get(field);
  }
}
