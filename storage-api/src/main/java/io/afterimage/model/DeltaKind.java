package io.afterimage.model;

/** What the records of a source or a write-optimized store say about their keys. */
public enum DeltaKind {
  /** Each record is the new state of its key. */
  AFTER_IMAGES,
  /** Each load is the whole truth. */
  SNAPSHOT,
  /** Each record's figures are to be added. */
  ADDITIVE,
  /** A change comes as the old state, negated, and then the new one. */
  BEFORE_AND_AFTER;

  /** As the model file spells it. */
  @Override
  public String toString() {
    return Names.fold(name()).replace('_', '-');
  }
}
