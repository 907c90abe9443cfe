package io.afterimage.internal.engine;

import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

/**
 * Starts jOOQ, which takes a third of a second, on another thread while the database opens. Every
 * session waits for it, so that no two threads initialise jOOQ's classes at once.
 */
public final class JooqStartup {
  private static final AtomicBoolean BEGUN = new AtomicBoolean();
  private static final CompletableFuture<Boolean> DONE = new CompletableFuture<>();

  private JooqStartup() {}

  /** Begins, unless that has been done. */
  public static void begin() {
    if (!BEGUN.getAndSet(true)) {
      Thread thread = new Thread(JooqStartup::run, "afterimage-startup");
      thread.setDaemon(true);
      thread.start();
    }
  }

  static void await() {
    begin();
    DONE.join();
  }

  private static void run() {
    try {
      Properties system = System.getProperties();
      system.putIfAbsent("org.jooq.no-logo", "true");
      system.putIfAbsent("org.jooq.no-tips", "true");
      system.putIfAbsent(
          "org.jooq.log.org.jooq.impl.DefaultExecuteContext.logVersionSupport", "ERROR");
      DSL.using(SQLDialect.DEFAULT)
          .render(DSL.selectOne().from(Sql.table("t")).where(Sql.number(1).isNotNull()));
    } finally {
      DONE.complete(true);
    }
  }
}
