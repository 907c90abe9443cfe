package io.afterimage.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rollback would do to a store as it is now.
 *
 * @param lastRequest the store's request that had committed last
 * @param takenOut the requests that would lose their effect, as they stand now
 * @param restored those that would regain it, where a replacement or a rollback is undone
 * @param counts what would become of the rows of a standard store; other stores just lose the
 *     records of the loads that are taken out
 * @param sample the first images that a standard store would log, in whole pairs, under request 0
 */
public record RollbackPreview(
    long lastRequest,
    List<Request> takenOut,
    List<Request> restored,
    @Nullable Counts counts,
    List<Image> sample) {
  /** Copies the lists. */
  public RollbackPreview {
    takenOut = List.copyOf(takenOut);
    restored = List.copyOf(restored);
    sample = List.copyOf(sample);
  }
}
