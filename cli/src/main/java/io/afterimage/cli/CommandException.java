package io.afterimage.cli;

import io.afterimage.error.ErrorCode;

/** A failure of the command line's own, with a stable code like the library's. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What can go wrong beyond {@link ErrorCode}. */
  enum Code {
    CHECK_FAILED,
    CHAIN_FAILED,
    OUTPUT_FAILED,
    OUT_OF_MEMORY,
    INTERNAL_ERROR
  }

  private final Code code;

  CommandException(Code code, String message) {
    super(message);
    this.code = code;
  }

  Code code() {
    return code;
  }
}
