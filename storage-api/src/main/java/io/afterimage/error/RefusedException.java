package io.afterimage.error;

/** The input is at fault and nothing was changed. Correct it: the same call would fail again. */
public sealed class RefusedException extends AfterimageException permits ModelException {
  private static final long serialVersionUID = 1L;

  /** The message names the cause, what became of the data, and the way out. */
  public RefusedException(ErrorCode code, String message) {
    super(code, message, null);
  }

  /** As above, keeping the cause for those who debug. */
  public RefusedException(ErrorCode code, String message, Throwable cause) {
    super(code, message, cause);
  }
}
