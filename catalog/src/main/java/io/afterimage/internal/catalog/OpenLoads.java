package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.OPEN_LOAD;

import io.afterimage.internal.engine.Session;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Loads that have written packages and not yet committed. Each one's owner holds a lock, so a free
 * lock means that the owner is gone.
 */
public final class OpenLoads {
  private OpenLoads() {}

  /** Announces a load before its first package. It is the session's until that closes. */
  public static void announce(Catalog catalog, Session owner, long object, long load) {
    owner.locks().hold(lockOf(load));
    catalog.shareModel(owner);
    owner.prepare(
        () -> owner.sql().insertInto(OPEN_LOAD, ID, OBJECT_ID).values(load, object).execute());
  }

  /**
   * Strikes the load off, in the transaction that commits it, and says whether it was still open.
   */
  public static boolean strike(Work work, long load) {
    return work.sql().deleteFrom(OPEN_LOAD).where(ID.eq(load)).execute() > 0;
  }

  /** The ids of the store's open loads. */
  public static List<Long> of(Work work) {
    return work.sql().select(ID).from(OPEN_LOAD).where(OBJECT_ID.eq(work.store().id())).fetch(ID);
  }

  /** Whether a row of a table that takes packages belongs to no open load. */
  public static Condition isCommitted(Table<?> intake) {
    return DSL.notExists(
        DSL.selectOne()
            .from(OPEN_LOAD)
            .where(
                Technical.REQUEST
                    .in(intake)
                    .eq(DSL.field(DSL.unquotedName(OPEN_LOAD.getName(), ID.getName())))));
  }

  /** Removes the packages of a load, unless it has committed after all. */
  public static void discard(Catalog catalog, long object, long load) {
    catalog.overseers().exempt(() -> removePackages(catalog, object, load));
  }

  /** Deletes a load's records from the store's intake table, and counts them. */
  public static long clearIntake(Work work, long load) {
    Table<?> intake = work.store().intake();
    return work.session().change(DSL.deleteFrom(intake).where(Technical.ofRequest(intake, load)));
  }

  private static long removePackages(Catalog catalog, long object, long load) {
    return catalog.beside(object, work -> strike(work, load) ? clearIntake(work, load) : 0L);
  }

  /** Removes the loads whose owner is gone. */
  static void recover(Catalog catalog) {
    Map<Long, Long> objects =
        catalog.readModel(
            (session, definitions) ->
                session.sql().select(ID, OBJECT_ID).from(OPEN_LOAD).fetchMap(ID, OBJECT_ID));
    objects.forEach(
        (load, object) -> {
          try (Session heir = catalog.openSession()) {
            if (heir.locks().tryHold(lockOf(load), Duration.ZERO)) {
              discard(catalog, object, load);
            }
          }
        });
  }

  private static String lockOf(long load) {
    return "load " + load;
  }
}
