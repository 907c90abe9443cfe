package io.afterimage.store;

import io.afterimage.model.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One write.
 *
 * @param id rises warehouse-wide, and is never used again
 * @param records the records that a load brought or an activation took; else the images logged
 * @param counts what it did to the rows, if it was applied to a keyed store
 * @param activation the request that brought a load into the active table
 * @param target the request that it rolled back or replaced
 * @param loadId the id that the caller gave a load
 * @param detail its files, slice or condition, for people
 */
public record Request(
    long id,
    String object,
    Kind kind,
    State state,
    long records,
    @Nullable Counts counts,
    @Nullable Long activation,
    @Nullable Long target,
    @Nullable String loadId,
    String detail,
    Instant started,
    Instant committed) {

  /** What a request did. */
  public enum Kind {
    LOAD,
    /** A load that is the whole truth about the store or a slice. */
    SNAPSHOT,
    ACTIVATION,
    /** Fills a derived object afresh from its sources. */
    REBUILD,
    /** A deletion by condition. */
    DELETION,
    ROLLBACK,
    /** Folds a cube's requests together. */
    COMPRESSION,
    /** Logs the effect of a load that took another's place. */
    REPLACEMENT;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Where a request stands. */
  public enum State {
    /** A load in the queue. */
    WAITING,
    /** In effect. */
    DONE,
    ROLLED_BACK,
    REPLACED;

    @Override
    public String toString() {
      return Names.fold(name()).replace('_', '-');
    }
  }
}
