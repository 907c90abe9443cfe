package io.afterimage.store;

/**
 * An InfoCube: facts that only add, by their dimensions. Its {@link #rows} are its cells in the
 * order of the dimensions, each with the sums of its figures.
 */
public interface Cube extends Store {
  /** Takes one load out, and keeps the later ones. */
  Receipt rollback(long request);

  /** Takes out one load and all after it. */
  Receipt rollbackAndLater(long request);

  /**
   * Folds the facts of all requests together, which changes no result. Those requests can no longer
   * be rolled back. With nothing new to fold, the receipt is empty.
   */
  Receipt compress();
}
