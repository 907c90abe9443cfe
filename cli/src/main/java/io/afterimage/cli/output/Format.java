package io.afterimage.cli.output;

import java.util.Locale;

/** The forms in which results are printed. */
public enum Format {
  /** For people. It alone may cut long output short. */
  TABLE,
  CSV,
  JSON;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
