package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A PostgreSQL schema that holds a warehouse. */
record PostgresEngine(DataSource connections, AutoCloseable pool) implements Engine {

  @Override
  public Session openSession() {
    try {
      return new PostgresSession(connections.getConnection());
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  @Override
  public void close() {
    Failures.closeQuietly(pool);
  }
}
