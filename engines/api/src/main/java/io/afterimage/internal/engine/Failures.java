package io.afterimage.internal.engine;

import com.google.common.base.Throwables;
import io.afterimage.error.AfterimageException;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.OutcomeUnknownException;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.model.Limits;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;

/** Turns what drivers throw into what callers are promised. */
public final class Failures {
  private static final System.Logger LOG = System.getLogger("io.afterimage");
  private static final String LOCK_NOT_AVAILABLE = "55P03";
  private static final String LIMIT_EXCEEDED = "54000";
  private static final String TOO_MANY_CONNECTIONS = "53300";

  private Failures() {}

  /** A failure before the commit. */
  public static AfterimageException of(Exception failure) {
    if (failure instanceof SQLException sql && isOverflow(sql)) {
      return new RefusedException(
          ErrorCode.RESULT_DOES_NOT_FIT,
          "A computed number is too large: "
              + describe(failure)
              + "\nNothing was changed. No step of a formula or a sum may exceed "
              + Limits.DECIMAL_DIGITS
              + " digits: round or divide earlier.",
          failure);
    }
    if (hasState(failure, LIMIT_EXCEEDED)) {
      return new RefusedException(
          ErrorCode.RESULT_DOES_NOT_FIT,
          "This is past a limit of the database: "
              + describe(failure)
              + "\nNothing was changed. On PostgreSQL a row's short values, before and after a change"
              + " together, must fit 8 kB: spread the fields over several stores, or use DuckDB.",
          failure);
    }
    if (hasState(failure, LOCK_NOT_AVAILABLE)) {
      return new BusyException(
          "Another program has a transaction open on the warehouse's tables. Nothing was changed. Try again once that has ended.");
    }
    if (hasState(failure, TOO_MANY_CONNECTIONS) || isPoolTimeout(failure)) {
      return new BusyException(
          "No connection to the database is free: "
              + firstLine(Throwables.getRootCause(failure))
              + "\nNothing was changed. Close loads and reads that are open, or raise the limit: the"
              + " server's max_connections, the role's connection limit or the size of your own pool.");
    }
    if (firstLine(failure).startsWith("Out of Memory Error")) {
      return new StorageException(
          "DuckDB needs more memory: "
              + describe(failure)
              + "\nNothing was changed. Give it more, such as with AFTERIMAGE_DUCKDB_MEMORY=8GB.",
          failure);
    }
    return new StorageException(
        "The storage failed: "
            + describe(failure)
            + "\nNothing was changed. Repair the cause, and try again.",
        failure);
  }

  static OutcomeUnknownException inCommit(SQLException failure) {
    return new OutcomeUnknownException(
        "The commit failed: "
            + describe(failure)
            + "\nThe request is either whole or absent. Repair the cause, and look at `requests` before trying again.",
        failure);
  }

  /** The thread was interrupted while it waited; its flag is set again. */
  public static BusyException interrupted() {
    Thread.currentThread().interrupt();
    return new BusyException("Interrupted while waiting. Nothing was changed.");
  }

  /** Releases something whose failure cannot change the outcome, and must not hide it. */
  public static void closeQuietly(AutoCloseable resource) {
    try {
      resource.close();
    } catch (Exception failure) {
      LOG.log(System.Logger.Level.DEBUG, "Cleaning up failed", failure);
    }
  }

  private static boolean hasState(Exception failure, String state) {
    return failure instanceof SQLException sql && state.equals(sql.getSQLState());
  }

  /** A pool that could not connect passes on the driver's state; one that is used up has none. */
  private static boolean isPoolTimeout(Exception failure) {
    return failure instanceof SQLTransientConnectionException sql && sql.getSQLState() == null;
  }

  /** DuckDB gives no SQL state. */
  private static boolean isOverflow(SQLException failure) {
    return "22003".equals(failure.getSQLState())
        || firstLine(failure)
            .matches("(Out of Range|Conversion) Error: .*(Overflow|out of range).*");
  }

  private static String describe(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String outer = firstLine(failure);
    String inner = firstLine(root);
    return outer.contains(inner) ? outer : outer + " (" + inner + ")";
  }

  private static String firstLine(Throwable failure) {
    return Objects.toString(failure.getMessage(), failure.toString())
        .lines()
        .findFirst()
        .orElse("");
  }
}
