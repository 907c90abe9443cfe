package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Reclaims the space of deleted rows. DuckDB would do so at every checkpoint, rewriting much of a
 * table for a delta that touched a tenth of it. Waiting until a third is dead spreads that cost.
 */
final class Vacuum {
  private static final long ROW_GROUP = 122_880;

  /** Measuring lists every table of the database, which small requests are spared. */
  private static final long MEASURE_FROM_DEAD_ROWS = 4_096;

  private final AtomicLong deadSinceRun = new AtomicLong();

  void noteDead(long rows) {
    deadSinceRun.addAndGet(rows);
  }

  void run(Session session) {
    deadSinceRun.set(0);
    try (Statement statement = session.connection().createStatement()) {
      session.connection().setAutoCommit(true);
      statement.execute("set max_vacuum_tasks = 1000000");
      statement.execute("checkpoint");
    } catch (SQLException failure) {
      throw Failures.of(failure);
    } finally {
      session.sql().execute("set max_vacuum_tasks = 0");
    }
  }

  boolean isWasteful(Session session, Table<?> table) {
    if (deadSinceRun.get() < MEASURE_FROM_DEAD_ROWS) {
      return false;
    }
    long slots =
        session
            .sql()
            .resultQuery(
                "select coalesce(max(estimated_size), 0) from duckdb_tables() where table_name = ? and schema_name = current_schema()",
                table.getName())
            .fetchSingle()
            .get(0, Long.class);
    if (slots < ROW_GROUP) {
      return false;
    }
    long dead = slots - session.count(table, DSL.noCondition());
    return dead >= ROW_GROUP && dead * 3 >= slots;
  }
}
