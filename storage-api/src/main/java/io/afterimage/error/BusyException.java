package io.afterimage.error;

/** Other work was in the way and nothing was changed. Try again. */
public final class BusyException extends AfterimageException {
  private static final long serialVersionUID = 1L;

  /** The message names what was in the way. */
  public BusyException(String message) {
    super(ErrorCode.BUSY, message, null);
  }
}
