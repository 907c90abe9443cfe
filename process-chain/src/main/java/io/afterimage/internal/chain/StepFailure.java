package io.afterimage.internal.chain;

/** A step's work came to a bad end, for a cause that the message gives in full. */
final class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StepFailure(String message) {
    super(message);
  }
}
