package io.afterimage.store;

/** A store with a queue, an active table and a change log. */
public interface StandardStore extends DeltaStore {

  /**
   * Folds all waiting loads onto the active table and logs the changes, all or nothing. With no
   * load waiting, the receipt is empty.
   */
  default Receipt activate() {
    return activate(false, Progress.NONE);
  }

  /** Activates, with the guard on snapshots lifted if {@code allowMassDelete} is set. */
  Receipt activate(boolean allowMassDelete, Progress progress);

  /** Deletes the active rows that meet a condition, and logs their reverse images. */
  Receipt delete(String condition);

  /** The images of one key, oldest first. The values follow the order of the key's fields. */
  ImageQuery history(Object... key);
}
