package io.afterimage.internal.catalog;

import com.google.common.io.Resources;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jooq.impl.DSL;

/** The version of what is stored, and the way from an earlier one. */
public final class StoredFormat {
  /** The version that this release writes. */
  public static final int CURRENT = 1;

  /** A version that no release reads. It costs opening no query of its own to see. */
  private static final int SEALED = Integer.MAX_VALUE;

  /** Marks a catalog that was made to be filled, and so is nobody's warehouse yet. */
  private static final int RESERVED = -1;

  private static final Pattern MADE = Pattern.compile("(?m)^create (?:table|sequence) (\\w+)");

  private StoredFormat() {}

  /** The names of the tables and sequences that the change sets make. */
  public static Set<String> catalogNames() {
    try {
      String changeSets =
          Resources.toString(
              Resources.getResource(StoredFormat.class, "/" + ChangeSets.CHANGELOG),
              StandardCharsets.UTF_8);
      return MADE.matcher(changeSets)
          .results()
          .map(found -> found.group(1))
          .collect(Collectors.toSet());
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  /** Whether the session's schema holds a warehouse. */
  public static boolean isThere(Session session) {
    return version(session) > 0;
  }

  /** Keeps everyone from opening a warehouse that is about to be filled. */
  public static void seal(Session session) {
    session.sql().insertInto(Tables.FORMAT, Tables.VERSION).values(SEALED).execute();
  }

  /** See {@link #seal}. */
  public static void unseal(Session session) {
    session.sql().deleteFrom(Tables.FORMAT).where(Tables.VERSION.in(SEALED, RESERVED)).execute();
  }

  /** Whether the catalog was made to be filled. A crash may have kept it from being sealed. */
  public static boolean isReserved(Session session) {
    return session.sql().fetchCount(Tables.FORMAT, Tables.VERSION.eq(RESERVED)) > 0;
  }

  /** See {@link #seal}. */
  public static boolean isSealed(Session session) {
    return version(session) == SEALED;
  }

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
   *
   * @param reserves see {@link #isReserved}
   */
  static void bringUpToDate(Engine engine, String warehouse, boolean reserves) {
    try (Session session = engine.openSession()) {
      if (isCurrent(session, warehouse)) {
        return;
      }
      session.locks().hold("format");
      if (isCurrent(session, warehouse)) {
        return;
      }
      session.prepare(
          () -> {
            if (!session.hasTable(Tables.FORMAT.getName())) {
              session.sql().execute("create table {0} (version integer not null)", Tables.FORMAT);
            }
            if (reserves && version(session) <= 0) {
              session.sql().insertInto(Tables.FORMAT, Tables.VERSION).values(RESERVED).execute();
            }
            return true;
          });
      try (Session own = engine.openSession()) {
        ChangeSets.run(own.connection());
      }
    }
  }

  private static boolean isCurrent(Session session, String warehouse) {
    int version = session.read(() -> version(session));
    if (version == SEALED) {
      throw new RefusedException(
          ErrorCode.NOT_VERIFIED,
          "The warehouse "
              + warehouse
              + " is a copy that has not been verified yet, and cannot be used.\nLet the `migrate` or `restore` that fills it finish. If that was interrupted, run the same command again.");
    }
    refuseIfNewer(version, warehouse);
    return version == CURRENT;
  }

  private static int version(Session session) {
    return session.hasTable(Tables.FORMAT.getName())
        ? session
            .sql()
            .select(DSL.coalesce(DSL.max(Tables.VERSION), DSL.inline(0)))
            .from(Tables.FORMAT)
            .fetchSingle()
            .value1()
        : 0;
  }
}
