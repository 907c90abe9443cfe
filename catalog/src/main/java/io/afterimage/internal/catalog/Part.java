package io.afterimage.internal.catalog;

/** The tables that a store can have. Each is named after the store and its part. */
public enum Part {
  /** Records that wait. */
  QUEUE,
  /** The current rows. */
  ACTIVE,
  /** The images that have been written down, and hidden state. */
  IMAGES,
  /** A view of the whole change log. */
  CHANGELOG,
  /** Activated loads, for replay. */
  KEPT,
  /** The sequence values of deleted keys. */
  DELETED,
  /** Where a replay must start from other rows than the log tells, after a purge. */
  BASELINE,
  /** The facts of a cube. */
  FACTS,
  /** How much each request brought into a cube, signs ignored. */
  MAGNITUDES,
  /** How many source rows of each transfer stand behind each row of a derived store. */
  SOURCES,
  /** The records of a write-optimized store. */
  RECORDS
}
