package io.afterimage.server;

import io.afterimage.error.AfterimageException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.StorageException;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.UncheckedIOException;
import java.util.Objects;

/**
 * Why a request failed.
 *
 * @param status the HTTP status
 * @param code the name of an {@link ErrorCode}, or of a cause that only a server has
 */
public record Problem(int status, String code, String message) {

  /** What a caller is told of a failure. */
  public static Problem of(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    if (failure instanceof AfterimageException known) {
      return new Problem(status(known.code()).getCode(), known.code().name(), message);
    }
    if (failure instanceof UncheckedIOException files) {
      return of(new StorageException("A file operation failed: " + files.getCause(), failure));
    }
    if (failure instanceof Rejection rejection) {
      return rejection.cause().problem(message);
    }
    if (failure instanceof HttpResponseException http) {
      return new Problem(
          http.getStatus(), Rejection.Cause.ofStatus(http.getStatus()).name(), message);
    }
    return Rejection.Cause.INTERNAL_ERROR.problem(
        "This is a fault in Afterimage. Please report it, with what the server has logged.");
  }

  private static HttpStatus status(ErrorCode code) {
    return switch (code) {
      case NOT_FOUND -> HttpStatus.NOT_FOUND;
      case HISTORY_GONE -> HttpStatus.GONE;
      case REPEATED_LOAD, DUPLICATE_KEY, MASS_DELETE, WOULD_LOSE_DATA, NOT_APPLICABLE ->
          HttpStatus.CONFLICT;
      case BUSY -> HttpStatus.SERVICE_UNAVAILABLE;
      case STORAGE_FAILED, OUTCOME_UNKNOWN, NEWER_FORMAT -> HttpStatus.INTERNAL_SERVER_ERROR;
      default -> HttpStatus.UNPROCESSABLE_CONTENT;
    };
  }
}
