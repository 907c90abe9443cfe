package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Block;
import io.afterimage.internal.engine.Blocks;
import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** PostgreSQL's whole tables: cut by page, and moved by binary COPY. */
final class PostgresBulk implements Bulk {
  /** To a role that may not read it, a sequence looks as if it had never been used. */
  @Override
  public String sequences() {
    return "select sequencename, case when has_sequence_privilege("
        + "quote_ident(schemaname) || '.' || quote_ident(sequencename), 'select, usage')"
        + " then coalesce(last_value + 1, start_value) end from pg_sequences"
        + " where schemaname = current_schema() order by 1";
  }

  @Override
  public List<Condition> split(Session session, Table<?> table, int parts) {
    long pages =
        session
            .sql()
            .resultQuery(
                "select pg_relation_size(cast(? as regclass)) / cast(current_setting('block_size') as integer)",
                session.sql().render(table))
            .fetchSingle()
            .get(0, Long.class);
    return Bulk.stretches(
        DSL.field(DSL.name(table.getName(), "ctid")),
        pages,
        parts,
        page -> DSL.field("cast({0} as tid)", Sql.text("(" + page + ",0)")));
  }

  /** Workers of the server's own would only compete with ours, and shuffle the rows. */
  @Override
  public Blocks read(Session session, Select<?> query, List<FieldType> types) {
    session.sql().execute("set local max_parallel_workers_per_gather = 0");
    try {
      return new CopyBlocks(
          copies(session)
              .copyOut(
                  "copy (" + session.sql().renderInlined(query) + ") to stdout (format binary)"),
          types);
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  @Override
  public void write(
      Session session, Table<?> table, List<Column> columns, Supplier<@Nullable Block> blocks) {
    String target =
        session.sql().render(table)
            + " ("
            + session.sql().render(DSL.list(Sql.fields(columns)))
            + ")";
    try (CopyWriter copy =
        new CopyWriter(copies(session).copyIn("copy " + target + " from stdin (format binary)"))) {
      for (Block block = blocks.get(); block != null; block = blocks.get()) {
        copy.add(block);
      }
      copy.end();
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  @Override
  public void hasten(Session session) {
    session
        .sql()
        .execute("set local synchronous_commit = off; set local maintenance_work_mem = '256MB'");
  }

  private static CopyManager copies(Session session) throws SQLException {
    return session.connection().unwrap(PGConnection.class).getCopyAPI();
  }
}
