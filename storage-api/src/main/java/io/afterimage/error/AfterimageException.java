package io.afterimage.error;

import org.jspecify.annotations.Nullable;

/** The root of all that Afterimage throws on purpose. */
public abstract sealed class AfterimageException extends RuntimeException
    permits RefusedException, BusyException, StorageException, OutcomeUnknownException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  AfterimageException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The stable name of the cause. */
  public ErrorCode code() {
    return code;
  }
}
