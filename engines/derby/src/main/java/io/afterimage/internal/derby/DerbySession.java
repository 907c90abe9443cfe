package io.afterimage.internal.derby;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.JdbcCursor;
import io.afterimage.internal.engine.Locks;
import io.afterimage.internal.engine.Micros;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * A connection to Derby, which has no snapshots and whose own locks escalate and deadlock. So
 * transactions pass a gate: any number that read, or one that writes. No caller's code runs behind
 * that gate; a result that goes to a caller is spooled first.
 */
final class DerbySession extends Session {
  private final ReadWriteLock gate;
  private @Nullable Lock passed;

  DerbySession(Connection connection, Locks locks, ReadWriteLock gate) {
    super(connection, DerbyDialect.INSTANCE, locks);
    this.gate = gate;
  }

  @Override
  protected void began(boolean writes) {
    Lock lock = writes ? gate.writeLock() : gate.readLock();
    lock.lock();
    passed = lock;
  }

  @Override
  protected void ended() {
    if (passed != null) {
      passed.unlock();
      passed = null;
    }
  }

  @Override
  public boolean allowsLongTransactions() {
    return false;
  }

  /** Derby's temporary tables take no index. A real one also goes with a rollback or a crash. */
  @Override
  protected String createScratch() {
    return "create table";
  }

  @Override
  public boolean hasTable(String name) {
    return sql()
        .resultQuery(
            "select 1 from sys.systables t join sys.sysschemas s on s.schemaid = t.schemaid"
                + " where s.schemaname = current schema and lower(t.tablename) = ?",
            name)
        .fetch()
        .isNotEmpty();
  }

  @Override
  protected Cursor openCursor(String query, List<FieldType> types) throws SQLException {
    return new JdbcCursor(connection().createStatement(), query, types, DerbySession::readTime);
  }

  @Override
  public Cursor handOver(Cursor cursor, List<FieldType> types) {
    try (cursor) {
      return Spool.of(cursor, types);
    } finally {
      rollback();
    }
  }

  @Override
  protected void appendRows(String target, List<Column> columns, Rows rows) throws SQLException {
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    try (PreparedStatement insert =
        connection().prepareStatement("insert into " + target + " values (" + marks + ")")) {
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column < columns.size(); column++) {
          bind(insert, column + 1, rows.get(row, column), columns.get(column).type());
        }
        insert.executeUpdate();
      }
    }
  }

  /**
   * Dates travel as text: {@code java.sql.Date} would pass through the machine's zone and calendar.
   */
  private static void bind(
      PreparedStatement insert, int index, @Nullable Object value, FieldType type)
      throws SQLException {
    if (value == null) {
      insert.setNull(
          index, type.isText() || type.equals(FieldType.DATE) ? Types.VARCHAR : Types.INTEGER);
    } else if (value instanceof BigDecimal number) {
      insert.setBigDecimal(index, number);
    } else if (value instanceof LocalDate date) {
      insert.setString(index, date.toString());
    } else if (value instanceof Instant instant) {
      insert.setLong(index, Micros.of(instant));
    } else {
      insert.setObject(index, value);
    }
  }

  private static @Nullable Object readTime(ResultSet result, int column, FieldType type)
      throws SQLException {
    if (type.equals(FieldType.TIMESTAMP)) {
      return Micros.toInstant(result.getLong(column));
    }
    String date = result.getString(column);
    return date == null ? null : LocalDate.parse(date);
  }
}
