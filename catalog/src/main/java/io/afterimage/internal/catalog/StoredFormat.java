package io.afterimage.internal.catalog;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Session;
import org.jooq.impl.DSL;

/** The version of what is stored, and the way from an earlier one. */
public final class StoredFormat {
  /** The version that this release writes. */
  public static final int CURRENT = 1;

  private StoredFormat() {}

  /** Refuses a warehouse that a later release wrote. */
  public static void refuseIfNewer(int version, String warehouse) {
    if (version > CURRENT) {
      throw new RefusedException(
          ErrorCode.NEWER_FORMAT,
          "The warehouse "
              + warehouse
              + " has format version "
              + version
              + ", and this release reads up to version "
              + CURRENT
              + ". It was left untouched. Open it with a newer Afterimage.");
    }
  }

  /**
   * Creates or upgrades the catalog. Liquibase takes seconds to start, so it runs only if needed.
   */
  static void bringUpToDate(Engine engine, String warehouse) {
    try (Session session = engine.openSession()) {
      if (isCurrent(session, warehouse)) {
        return;
      }
      session.locks().hold("format");
      if (isCurrent(session, warehouse)) {
        return;
      }
      session.prepare(
          () ->
              session.hasTable(Tables.FORMAT.getName())
                  || session
                          .sql()
                          .execute("create table {0} (version integer not null)", Tables.FORMAT)
                      >= 0);
      try (Session own = engine.openSession()) {
        ChangeSets.run(own.connection());
      }
    }
  }

  private static boolean isCurrent(Session session, String warehouse) {
    Integer version =
        session.read(
            () ->
                session.hasTable(Tables.FORMAT.getName())
                    ? session
                        .sql()
                        .select(DSL.coalesce(DSL.max(Tables.VERSION), DSL.inline(0)))
                        .from(Tables.FORMAT)
                        .fetchSingle()
                        .value1()
                    : Integer.valueOf(0));
    refuseIfNewer(version, warehouse);
    return version == CURRENT;
  }
}
