package io.afterimage.server;

import java.util.Arrays;

/** A request that the server turns away before the warehouse sees it. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Stable codes, beside those of the library. */
  enum Cause {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    READ_ONLY(403),
    FOREIGN_ORIGIN(403),
    NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    TOO_LARGE(413),
    BAD_MEDIA_TYPE(415),
    UNKNOWN_HOST(421),
    TOO_MANY_REQUESTS(429),
    INTERNAL_ERROR(500),
    BUSY(503);

    private final int status;

    Cause(int status) {
      this.status = status;
    }

    static Cause ofStatus(int status) {
      return Arrays.stream(values())
          .filter(cause -> cause.status == status)
          .findFirst()
          .orElse(status < 500 ? BAD_REQUEST : INTERNAL_ERROR);
    }

    Rejection because(String message) {
      return new Rejection(this, message);
    }

    Problem problem(String message) {
      return new Problem(status, name(), message);
    }
  }

  private final Cause cause;

  private Rejection(Cause cause, String message) {
    super(message, null, false, false);
    this.cause = cause;
  }

  Cause cause() {
    return cause;
  }
}
