package io.afterimage.store;

import io.afterimage.model.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file of a folder source, as one transfer sees it.
 *
 * @param name its path within the folder
 * @param load the load that read it, if one did
 * @param modified null if it is no longer in the folder
 */
public record SourceFile(
    String transfer, String name, State state, @Nullable Request load, @Nullable Instant modified) {

  /** What the next run does with a file. */
  public enum State {
    /** It reads it. */
    NEW,
    /** It leaves it, and those after it, as it has changed too recently. */
    SETTLING,
    /** Nothing: its load stands. */
    READ,
    /** Nothing: its load was rolled back. */
    ROLLED_BACK,
    /** It is refused, as it differs from what was read. */
    CHANGED,
    /** It is refused, as it sorts before a file that has been read. */
    LATE;

    @Override
    public String toString() {
      return Names.fold(name()).replace('_', '-');
    }
  }
}
