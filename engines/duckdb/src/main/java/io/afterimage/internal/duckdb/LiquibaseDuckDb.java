package io.afterimage.internal.duckdb;

import liquibase.database.AbstractJdbcDatabase;
import liquibase.database.DatabaseConnection;
import liquibase.exception.DatabaseException;
import org.jspecify.annotations.Nullable;

/** Teaches Liquibase enough of DuckDB to keep its history table and run SQL change sets. */
public final class LiquibaseDuckDb extends AbstractJdbcDatabase {

  /** Liquibase finds this class as a service. */
  public LiquibaseDuckDb() {
    setCurrentDateTimeFunction("now()");
  }

  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public String getShortName() {
    return "duckdb";
  }

  @Override
  protected String getDefaultDatabaseProductName() {
    return "DuckDB";
  }

  @Override
  public boolean isCorrectDatabaseImplementation(DatabaseConnection connection)
      throws DatabaseException {
    return "DuckDB".equalsIgnoreCase(connection.getDatabaseProductName());
  }

  @Override
  public @Nullable String getDefaultDriver(String url) {
    return url.startsWith("jdbc:duckdb:") ? "org.duckdb.DuckDBDriver" : null;
  }

  @Override
  public Integer getDefaultPort() {
    return 0;
  }

  @Override
  public boolean supportsInitiallyDeferrableColumns() {
    return false;
  }

  @Override
  public boolean supportsTablespaces() {
    return false;
  }

  /** Liquibase probes for its tables with a failing query, which would abort a transaction. */
  @Override
  public boolean getAutoCommitMode() {
    return true;
  }

  /** The default asks with a callable statement, which the driver lacks. */
  @Override
  protected String getConnectionSchemaName() {
    return "main";
  }
}
