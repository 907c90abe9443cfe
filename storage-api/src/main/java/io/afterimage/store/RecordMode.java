package io.afterimage.store;

import java.util.Optional;

/** What a record means to its key. */
public enum RecordMode {
  /** The values as they are now. */
  AFTER(""),
  /** An after image of a row that was not there before. */
  NEW("N"),
  /** Figures to add. */
  ADDITIVE("A"),
  /** The values as they were, with figures negated. */
  BEFORE("X"),
  /** The row is gone; the key is enough. */
  DELETE("D"),
  /** The row is gone; it carries the last values, with figures negated. */
  REVERSE("R");

  private final String code;

  RecordMode(String code) {
    this.code = code;
  }

  /** The mode with this code, exactly as {@link #code} spells it. */
  public static Optional<RecordMode> ofCode(String code) {
    return switch (code) {
      case "" -> Optional.of(AFTER);
      case "N" -> Optional.of(NEW);
      case "A" -> Optional.of(ADDITIVE);
      case "X" -> Optional.of(BEFORE);
      case "D" -> Optional.of(DELETE);
      case "R" -> Optional.of(REVERSE);
      default -> Optional.empty();
    };
  }

  /** The letter in files and tables; empty for an after image. */
  public String code() {
    return code;
  }

  /** Whether the row is removed. */
  public boolean deletes() {
    return this == DELETE || this == REVERSE;
  }
}
