package io.afterimage.model;

/** What a field is to its store. */
public enum Role {
  /** Part of the key; never empty. */
  KEY,
  /** Describes the row. */
  PLAIN,
  /** A number that adds up, and is negated in before and reverse images. */
  FIGURE
}
