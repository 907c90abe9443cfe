package io.afterimage.internal.query;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.util.Collection;
import java.util.stream.Collectors;

/** The two ways in which a query is refused. Neither changes anything. */
final class Refusals {
  private static final int MOST_LISTED = 20;

  private Refusals() {}

  /** Something that is not there, and what is. */
  static RefusedException unknown(String cause, Collection<String> choices) {
    return new RefusedException(
        ErrorCode.NOT_FOUND,
        cause
            + ". "
            + (choices.isEmpty()
                ? "There is none to choose from."
                : "Choose from " + list(choices) + "."));
  }

  static RefusedException cannot(String message) {
    return new RefusedException(ErrorCode.NOT_APPLICABLE, message);
  }

  static String list(Collection<String> names) {
    return names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
        + (names.size() > MOST_LISTED ? ", ..." : "");
  }
}
