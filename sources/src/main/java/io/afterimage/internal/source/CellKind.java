package io.afterimage.internal.source;

/** What a file says about a cell, beyond its text. */
public enum CellKind {
  /** Nothing: it may be spelt in any of the ways that people have. */
  TEXT,
  /** It is a number, written as {@link java.math.BigDecimal} reads it. */
  NUMBER,
  /** It is a workbook's binary number, with more digits than the workbook shows. */
  UNROUNDED,
  /** It is a workbook's error, such as {@code #N/A}. */
  ERROR,
  /** The record has more than one value for its column. */
  REPEATED;

  /** Whether it has a decimal point, whatever the other cells of its file have. */
  public boolean isNumber() {
    return this == NUMBER || this == UNROUNDED;
  }
}
