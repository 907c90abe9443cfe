package io.afterimage.server;

import io.javalin.http.Context;
import io.javalin.security.RouteRole;
import java.util.Objects;

/**
 * What a caller may do. A route may name the least role that it takes; by default that is {@link
 * #READER} for GET and {@link #OPERATOR} for every other method.
 */
public enum Access implements RouteRole {
  /** Has shown no token. */
  ANONYMOUS,
  /** Has the read-only token. */
  READER,
  /** Has the full token. */
  OPERATOR;

  /** The role of a request's caller. */
  public static Access of(Context request) {
    return Objects.requireNonNullElse(request.attribute(Access.class.getName()), ANONYMOUS);
  }

  /** Whether this role may do all that the other may. */
  public boolean includes(Access other) {
    return compareTo(other) >= 0;
  }

  void grantTo(Context request) {
    request.attribute(Access.class.getName(), this);
  }
}
