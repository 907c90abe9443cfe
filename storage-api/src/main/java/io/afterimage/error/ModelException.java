package io.afterimage.error;

/** A definition is not valid, or the warehouse cannot be changed to it. */
public final class ModelException extends RefusedException {
  private static final long serialVersionUID = 1L;

  /** The message names the cause and the way out. */
  public ModelException(String message) {
    super(ErrorCode.BAD_MODEL, message);
  }
}
