package io.afterimage.internal.migration;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.journal.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * One moment of the sender, for many workers. No request commits while their transactions begin, so
 * all see the same, and then writers go on. An engine without snapshots keeps them waiting instead.
 */
final class SenderView implements AutoCloseable {
  private final Catalog catalog;
  private final Session holder;
  private final List<Session> sessions = new ArrayList<>();
  private final BlockingQueue<Session> idle = new LinkedBlockingQueue<>();
  private boolean released;

  private SenderView(Catalog catalog) {
    this.catalog = catalog;
    this.holder = catalog.openSession();
  }

  static SenderView of(Catalog catalog, int readers) {
    SenderView view = new SenderView(catalog);
    try {
      view.pin(readers);
      return view;
    } catch (RuntimeException | Error failure) {
      view.close();
      throw failure;
    }
  }

  /** Reads in a session of the view. No more than its number of readers may at once. */
  <T> T read(Function<Session, T> reading) {
    if (sessions.isEmpty()) {
      try (Session session = catalog.openSession()) {
        return session.read(() -> reading.apply(session));
      }
    }
    Session session = idle.remove();
    try {
      return reading.apply(session);
    } finally {
      idle.add(session);
    }
  }

  /** Lets the sender go, once nobody reads any more. */
  void release() {
    if (!released) {
      released = true;
      sessions.forEach(Session::close);
      holder.close();
    }
  }

  @Override
  public void close() {
    release();
  }

  private void pin(int readers) {
    catalog.keepTables(holder);
    if (!holder.allowsLongTransactions()) {
      pauseWriters(holder);
      return;
    }
    for (int i = 0; i < readers; i++) {
      sessions.add(catalog.openSession());
    }
    try (Session pause = catalog.openSession()) {
      pauseWriters(pause);
      for (Session session : sessions) {
        session.begin(false);
        // A transaction gets its snapshot with its first query.
        catalog.definitions(session).version();
      }
    }
    idle.addAll(sessions);
  }

  private void pauseWriters(Session session) {
    catalog.pauseRequests(session);
    Journal.pause(session);
  }
}
