package io.afterimage.internal.engine;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jooq.ExecuteContext;
import org.jooq.ExecuteListener;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;

/** Logs each statement with its time at DEBUG, and words the failures of those that jOOQ runs. */
@SuppressWarnings("serial")
final class SqlLog implements ExecuteListener {
  private static final System.Logger LOG = System.getLogger("io.afterimage.sql");

  private long start;
  private long statements;

  long statements() {
    return statements;
  }

  void ran(@Nullable String statement, long startNanos) {
    statements++;
    if (LOG.isLoggable(System.Logger.Level.DEBUG)) {
      LOG.log(
          System.Logger.Level.DEBUG,
          TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) + " ms: " + statement);
    }
  }

  @Override
  public void start(ExecuteContext context) {
    start = System.nanoTime();
  }

  @Override
  public void executeEnd(ExecuteContext context) {
    ran(context.sql(), start);
  }

  @Override
  public void exception(ExecuteContext context) {
    // A failure to bind or to fetch a value is not the context's sqlException.
    if (context.exception() instanceof DataAccessException wrapper
        && wrapper.getCause() instanceof SQLException failure) {
      context.exception(Failures.of(failure));
    }
  }
}
