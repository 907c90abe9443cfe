package io.afterimage.model;

/** The kinds of store. */
public enum StoreType {
  /** Queue, active table and change log. */
  STANDARD,
  /** One table to which records are appended as they come. */
  WRITE_OPTIMIZED,
  /** One table, changed by key and visible at once. */
  DIRECT_UPDATE,
  /** An InfoCube: its plain fields are dimensions, and its figures are summed. */
  CUBE;

  /** What a message calls an object of this type. */
  public String noun() {
    return this == CUBE ? toString() : this + " store";
  }

  /** As the model file spells it. */
  @Override
  public String toString() {
    return Names.fold(name()).replace('_', '-');
  }
}
