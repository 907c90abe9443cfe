package io.afterimage.internal.duckdb;

import java.sql.SQLException;
import java.util.stream.Stream;
import liquibase.database.Database;
import liquibase.exception.DatabaseException;
import liquibase.snapshot.SnapshotGenerator;
import liquibase.snapshot.jvm.SchemaSnapshotGenerator;
import liquibase.structure.DatabaseObject;

/** DuckDB lists a schema {@code main} in each of its catalogs, and Liquibase stops at twins. */
public final class LiquibaseDuckDbSchemas extends SchemaSnapshotGenerator {

  @Override
  public int getPriority(Class<? extends DatabaseObject> type, Database database) {
    int priority = super.getPriority(type, database);
    return database instanceof LiquibaseDuckDb && priority > 0 ? priority + 1 : PRIORITY_NONE;
  }

  @Override
  @SuppressWarnings({"unchecked", "rawtypes"})
  public Class<? extends SnapshotGenerator>[] replaces() {
    return new Class[] {SchemaSnapshotGenerator.class};
  }

  @Override
  protected String[] getDatabaseSchemaNames(Database database)
      throws SQLException, DatabaseException {
    return Stream.of(super.getDatabaseSchemaNames(database)).distinct().toArray(String[]::new);
  }
}
