package io.afterimage.internal.extraction;

/** A pattern was stopped. Whoever knows the record turns this into a refusal. */
public final class TooCostly extends RuntimeException {
  private static final long serialVersionUID = 1L;

  TooCostly(String reason) {
    super(reason, null, false, false);
  }
}
