package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.POSITION;

import io.afterimage.internal.engine.Session;
import java.time.Duration;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Decides when a column store reclaims space: once a table is largely dead, and every so many
 * requests, since each small one leaves a nearly empty block in every table that it writes.
 */
final class Compaction {
  static final String LOCK = "compaction";

  private static final long EVERY_REQUESTS = 64;

  private Compaction() {}

  static void ifDue(Session session, List<Table<?>> changed) {
    if (session.dialect().columnar().isEmpty()) {
      return;
    }
    DSLContext sql = session.sql();
    Select<Record1<Long>> newest =
        DSL.select(DSL.coalesce(DSL.max(POSITION), DSL.inline(0L))).from(Tables.REQUEST);
    boolean due =
        session.read(
            () ->
                sql.fetchExists(
                        Tables.COMPACTION, POSITION.plus(DSL.inline(EVERY_REQUESTS)).le(newest))
                    || changed.stream().anyMatch(session::isWasteful));
    if (due && session.locks().tryHold(LOCK, Duration.ZERO)) {
      session.compact();
      session.prepare(() -> sql.update(Tables.COMPACTION).set(POSITION, newest).execute());
    }
  }
}
