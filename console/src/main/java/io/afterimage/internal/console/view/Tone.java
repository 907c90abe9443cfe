package io.afterimage.internal.console.view;

import io.afterimage.model.Names;

/** What a state means to an operator, the most urgent first. Each has a colour. */
public enum Tone {
  BAD,
  WARN,
  BUSY,
  GOOD,
  IDLE;

  /** The class that gives an element this colour. */
  public String css() {
    return Names.fold(name());
  }
}
