package io.afterimage.internal.catalog;

import io.afterimage.store.HeldRecord;
import io.afterimage.store.Row;
import java.util.Map;
import java.util.Set;

/**
 * One record of an error stack, as the catalog keeps it.
 *
 * @param request the request that held it back
 * @param load what its load sent
 * @param cells those that are not empty, as they were sent, by field
 * @param conventions what its cells need to be read as their file was
 */
public record Held(
    long id,
    long request,
    Load load,
    HeldRecord.State state,
    String mode,
    Map<String, String> cells,
    String conventions,
    String cause,
    String origin) {
  /**
   * What the records of one load have in common.
   *
   * @param sent the fields of the source that it sends
   */
  public record Load(Set<String> sent, boolean isSnapshot) {}

  /** What callers see of it. */
  public HeldRecord toRecord(StoredObject source, Row.Header header) {
    Row row = header.row(source.fields().stream().map(field -> cells.get(field.name())).toArray());
    return new HeldRecord(id, request, state, mode, row, cause, origin);
  }
}
