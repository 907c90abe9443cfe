package io.afterimage.cli;

/** Arguments that parse, but do not go together. The exit status is 2. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageException(String message) {
    super(message);
  }

  static void throwIf(boolean wrong, String message) {
    if (wrong) {
      throw new UsageException(message);
    }
  }
}
