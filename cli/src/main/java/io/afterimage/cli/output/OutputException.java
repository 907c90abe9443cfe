package io.afterimage.cli.output;

import java.io.IOException;

/** Standard output could not be written: a closed pipe or a full disk. */
public final class OutputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OutputException(IOException cause) {
    super(cause.getMessage(), cause);
  }

  /** Whether the reader went away, as {@code head} does once it has enough. */
  public boolean isClosedPipe() {
    return "Broken pipe".equals(getMessage());
  }
}
