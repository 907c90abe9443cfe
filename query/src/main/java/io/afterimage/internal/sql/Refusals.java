package io.afterimage.internal.sql;

import io.afterimage.error.AfterimageException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Words why a statement is not run. */
final class Refusals {
  /** DuckDB gives no SQL state. */
  private static final Pattern STATEMENT_AT_FAULT =
      Pattern.compile(
          "(0A|21|22|38|42|54)\\w{3} |null (?s:.*?)"
              + "(Binder|Parser|Catalog|Conversion|Invalid Input|Out of Range|Not implemented) Error");

  private Refusals() {}

  static RefusedException of(String cause) {
    return new RefusedException(ErrorCode.BAD_SQL, "The statement is refused: " + cause + ".");
  }

  /** A failure in the engine as a refusal, unless the storage is at fault. */
  static AfterimageException ofEngine(AfterimageException failure, Symbols symbols) {
    if (failure.getCause() instanceof SQLException cause
        && STATEMENT_AT_FAULT.matcher(cause.getSQLState() + " " + cause.getMessage()).lookingAt()) {
      String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      return new RefusedException(
          ErrorCode.BAD_SQL,
          "The engine cannot run the statement: " + symbols.restore(reason),
          cause);
    }
    return failure;
  }
}
