package io.afterimage.model;

/** How an incoming value meets the stored one. */
public enum UpdateRule {
  /** Replaces it; an empty value clears it. */
  OVERWRITE,
  /** Is added to it. A sum starts at 0 and is never empty. */
  SUM,
  /** The smaller stays. */
  MIN,
  /** The larger stays. */
  MAX;

  @Override
  public String toString() {
    return Names.fold(name());
  }
}
