package io.afterimage.store;

/**
 * An InfoCube: facts that only add, by their dimensions. Its {@link #rows} are its cells in the
 * order of the dimensions, each with the sums of its figures.
 */
public interface Cube extends ReversibleStore {

  /**
   * Folds the facts of all requests together, which changes no result. Those requests can no longer
   * be rolled back. With nothing new to fold, the receipt is empty.
   */
  Receipt compress();
}
