package io.afterimage.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes that lead from one model to another, in the order in which they are made. */
public record Plan(List<Change> changes) {

  /** What a change does. */
  public enum Action {
    CREATE,
    RENAME,
    ADD,
    WIDEN,
    /** Allowed only where every stored value fits. */
    NARROW,
    /** A setting that leaves stored values as they are, such as a label. */
    SET,
    /** What the object holds is made again by the new rules, when it is next filled. */
    REBUILD,
    DROP
  }

  /**
   * One change.
   *
   * @param field the field that it concerns, or null for the object as a whole
   * @param losesData whether it must be allowed expressly
   */
  public record Change(
      String object, Action action, @Nullable String field, String detail, boolean losesData) {}

  /** Copies the list. */
  public Plan {
    changes = List.copyOf(changes);
  }

  /** Whether any change loses data. */
  public boolean losesData() {
    return changes.stream().anyMatch(Change::losesData);
  }
}
