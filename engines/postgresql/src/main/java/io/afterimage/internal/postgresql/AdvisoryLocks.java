package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Locks;
import io.afterimage.internal.engine.Pause;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** Locks that the server keeps, so that they hold between processes and end with their owner. */
final class AdvisoryLocks implements Locks {
  // The schema is part of the key, since one database may hold many warehouses.
  private static final String KEY =
      "(hashtextextended(coalesce(current_schema(), '') || ':' || ?, 0))";

  private final Connection connection;
  private boolean used;

  AdvisoryLocks(Connection connection) {
    this.connection = connection;
  }

  @Override
  public void share(String name) {
    call("pg_advisory_lock_shared", name);
  }

  @Override
  public void hold(String name) {
    call("pg_advisory_lock", name);
  }

  /** Polls: a waiter in the server's queue would hold up those who share the lock. */
  @Override
  public boolean tryHold(String name, Duration wait) {
    return Pause.until(() -> call("pg_try_advisory_lock", name), wait);
  }

  @Override
  public void releaseAll() {
    if (!used) {
      return;
    }
    try (Statement statement = connection.createStatement()) {
      connection.setAutoCommit(true);
      statement.execute("select pg_advisory_unlock_all()");
    } catch (SQLException failure) {
      // A pool must not lend a connection that still holds locks.
      Failures.closeQuietly(() -> connection.abort(Runnable::run));
    }
  }

  private boolean call(String function, String name) {
    used = true;
    try (PreparedStatement statement =
        connection.prepareStatement("select cast(" + function + KEY + " as text)")) {
      connection.setAutoCommit(true);
      statement.setString(1, name);
      try (ResultSet result = statement.executeQuery()) {
        return result.next() && "true".equals(result.getString(1));
      }
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }
}
