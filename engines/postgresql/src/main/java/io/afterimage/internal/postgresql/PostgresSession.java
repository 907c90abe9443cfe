package io.afterimage.internal.postgresql;

import com.google.common.primitives.Ints;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.JdbcCursor;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** A connection to PostgreSQL. Readers see one snapshot; writers are kept apart by locks. */
final class PostgresSession extends Session {
  private static final int COPY_BUFFER = 1 << 16;

  PostgresSession(Connection connection) {
    super(connection, PostgresDialect.INSTANCE, new AdvisoryLocks(connection));
  }

  /** Compiling a wide statement to machine code takes longer than running it. */
  @Override
  protected void began(boolean writes) throws SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.execute(
          "set transaction isolation level "
              + (writes ? "read committed" : "repeatable read, read only")
              + "; set local jit = off; set local standard_conforming_strings = on; set local work_mem = '64MB'");
    }
  }

  /** Whatever the server is doing for this connection, a wait for a lock included. */
  @Override
  public void cancel() {
    super.cancel();
    Failures.closeQuietly(() -> connection().unwrap(PGConnection.class).cancelQuery());
  }

  @Override
  public void analyze(Table<?> table) {
    sql().execute("analyze {0}", table);
  }

  /** To the server, 0 means no limit. */
  @Override
  public void limitTableWait(Duration wait) {
    sql().execute("set local lock_timeout = " + Math.max(1, Ints.saturatedCast(wait.toMillis())));
  }

  @Override
  protected Cursor openCursor(String query, List<FieldType> types) throws SQLException {
    return new JdbcCursor(connection().createStatement(), query, types, PostgresSession::readTime);
  }

  private static @Nullable Object readTime(ResultSet result, int column, FieldType type)
      throws SQLException {
    if (type.equals(FieldType.DATE)) {
      return result.getObject(column, LocalDate.class);
    }
    LocalDateTime time = result.getObject(column, LocalDateTime.class);
    return time == null ? null : time.toInstant(ZoneOffset.UTC);
  }

  @Override
  protected void appendRows(String target, List<Column> columns, Rows rows)
      throws SQLException, IOException {
    PGConnection postgres = connection().unwrap(PGConnection.class);
    try (OutputStream copy =
        new PGCopyOutputStream(
            postgres, "copy " + target + " from stdin (format csv)", COPY_BUFFER)) {
      StringBuilder line = new StringBuilder();
      for (int row = 0; row < rows.size(); row++) {
        line.setLength(0);
        for (int column = 0; column < columns.size(); column++) {
          Object value = rows.get(row, column);
          if (value instanceof String text) {
            line.append('"').append(text.replace("\"", "\"\"")).append('"');
          } else if (value != null) {
            line.append(Dialect.spell(value));
          }
          line.append(column == columns.size() - 1 ? '\n' : ',');
        }
        copy.write(line.toString().getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
