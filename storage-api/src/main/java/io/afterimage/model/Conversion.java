package io.afterimage.model;

/** What is done to a code on its way in. */
public enum Conversion {
  NONE,
  /** Pads a value of digits alone with zeros to the full length. */
  ALPHA,
  /** Folds to upper case. */
  UPPER;

  @Override
  public String toString() {
    return Names.fold(name());
  }
}
