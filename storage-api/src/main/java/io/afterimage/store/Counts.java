package io.afterimage.store;

/**
 * What a request did to a keyed store.
 *
 * @param added keys that got a row
 * @param changed keys whose row changed
 * @param deleted keys that lost their row
 * @param unchanged keys that it touched to no effect
 * @param stale records that were older than what the store knew of their key
 */
public record Counts(long added, long changed, long deleted, long unchanged, long stale) {
  /** Nothing touched. */
  public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

  /** Both together. */
  public Counts plus(Counts other) {
    return new Counts(
        added + other.added,
        changed + other.changed,
        deleted + other.deleted,
        unchanged + other.unchanged,
        stale + other.stale);
  }

  /** The images that these changes make: two for a changed row, one for a new or deleted one. */
  public long images() {
    return added + 2 * changed + deleted;
  }
}
