package io.afterimage.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a purge did.
 *
 * @param requests how many requests left the history
 * @param oldestLeft the oldest request whose history is left, if any is
 * @param heldBy the subscribers for whose sake it stopped short
 */
public record Purge(String object, long requests, @Nullable Long oldestLeft, List<String> heldBy) {

  /** Copies the list. */
  public Purge {
    heldBy = List.copyOf(heldBy);
  }
}
