package io.afterimage.error;

/**
 * The commit itself failed, so the request is either whole or absent. Look at the store's requests
 * before trying again; only a load with an id can be repeated blindly.
 */
public final class OutcomeUnknownException extends AfterimageException {
  private static final long serialVersionUID = 1L;

  /** The message quotes the engine. */
  public OutcomeUnknownException(String message, Throwable cause) {
    super(ErrorCode.OUTCOME_UNKNOWN, message, cause);
  }
}
