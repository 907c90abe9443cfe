package io.afterimage.internal.derby;

import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.LocalLocks;
import io.afterimage.internal.engine.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** An open Derby database. */
final class DerbyEngine implements Engine {
  private static final String LARGE_PAGES =
      "call syscs_util.syscs_set_database_property('derby.storage.pageSize', '32768')";

  private final Connections connections;
  private final AutoCloseable database;
  private final LocalLocks locks = new LocalLocks();
  private final ReadWriteLock gate = new ReentrantReadWriteLock(true);

  interface Connections {
    Connection open() throws SQLException;
  }

  DerbyEngine(Connections connections, AutoCloseable database) {
    this.connections = connections;
    this.database = database;
    // An index entry must fit half a page.
    try (Session session = openSession()) {
      session.prepare(() -> session.sql().execute(LARGE_PAGES));
      DerbyOperators.declareFunctions(session);
    }
  }

  @Override
  public Session openSession() {
    try {
      return new DerbySession(connections.open(), locks.forSession(), gate);
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  @Override
  public void close() {
    Failures.closeQuietly(database);
  }
}
