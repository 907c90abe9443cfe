package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Failures;
import java.io.OutputStream;
import java.sql.Connection;
import java.util.Map;
import liquibase.Scope;
import liquibase.changelog.ChangeLogHistoryServiceFactory;
import liquibase.changelog.FastCheckService;
import liquibase.command.CommandScope;
import liquibase.database.Database;
import liquibase.database.DatabaseFactory;
import liquibase.database.jvm.JdbcConnection;
import liquibase.lockservice.LockServiceFactory;
import liquibase.logging.core.NoOpLogService;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.ui.LoggerUIService;

/** Runs the catalog's change sets with Liquibase. */
final class ChangeSets {
  static final String CHANGELOG = "io/afterimage/catalog/changelog.sql";

  private ChangeSets() {}

  /** One at a time, since Liquibase keeps its state in statics. The caller holds the lock. */
  static synchronized void run(Connection connection) {
    Map<String, Object> scope =
        Map.of(
            Scope.Attr.logService.name(),
            new NoOpLogService(),
            Scope.Attr.ui.name(),
            new LoggerUIService(),
            Scope.Attr.resourceAccessor.name(),
            new ClassLoaderResourceAccessor(ChangeSets.class.getClassLoader()),
            "liquibase.analytics.enabled",
            false);
    try {
      Scope.child(scope, () -> update(connection));
    } catch (Exception failure) {
      throw Failures.of(failure);
    }
  }

  private static void update(Connection connection) throws Exception {
    Database database =
        DatabaseFactory.getInstance()
            .findCorrectDatabaseImplementation(new JdbcConnection(connection));
    try {
      // Liquibase would remember "up to date" for a URL whose database has since been replaced.
      Scope.getCurrentScope().getSingleton(FastCheckService.class).clearCache();
      // Its own lock would outlive a killed process.
      LockServiceFactory.getInstance().getLockService(database).forceReleaseLock();
      new CommandScope("update")
          .addArgumentValue("database", database)
          .addArgumentValue("changelogFile", CHANGELOG)
          .addArgumentValue("showSummary", "OFF")
          .setOutput(OutputStream.nullOutputStream())
          .execute();
    } finally {
      LockServiceFactory.getInstance().resetAll();
      Scope.getCurrentScope().getSingleton(ChangeLogHistoryServiceFactory.class).resetAll();
      if (!connection.getAutoCommit()) {
        connection.rollback();
      }
    }
  }
}
