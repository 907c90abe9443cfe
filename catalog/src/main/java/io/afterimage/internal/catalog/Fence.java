package io.afterimage.internal.catalog;

import io.afterimage.error.BusyException;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.engine.Oversight;
import io.afterimage.internal.engine.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Oversees the sessions of some work. Once the fence is shut, nothing more commits. */
public class Fence implements Oversight {
  private static final Duration BETWEEN_CANCELS = Duration.ofMillis(100);
  private static final int CANCELS = 100;

  private final String work;
  private final ReadWriteLock commits = new ReentrantReadWriteLock(true);
  private final Map<Session, Thread> sessions = new HashMap<>();
  private volatile boolean shut;
  private volatile boolean over;

  /** A fence around what messages call by this name. */
  public Fence(String work) {
    this.work = work;
  }

  /** Takes a new session in, unless its thread is a pool's that has outlived the work. */
  public void admit(Session session) {
    if (over) {
      return;
    }
    session.oversee(this);
    synchronized (sessions) {
      sessions.put(session, Thread.currentThread());
    }
    check();
    admitted(session);
  }

  /** Hears of a session that has been taken in. */
  protected void admitted(Session session) {}

  /** Hears that the work's own thread is done. */
  public void over() {
    over = true;
  }

  /** Waits for a commit that is under way, refuses all later ones, and wakes the threads. */
  public void shut(Thread own) {
    commits.writeLock().lock();
    shut = true;
    commits.writeLock().unlock();
    synchronized (sessions) {
      Set<Thread> threads = new HashSet<>(sessions.values());
      threads.add(own);
      threads.forEach(Thread::interrupt);
    }
  }

  /** Whether the work has been stopped. */
  public boolean isShut() {
    return shut;
  }

  /** Cancels again and again, for ten seconds at most, as a statement being sent can slip past. */
  public void cancelStatementsUntil(Future<?> done) {
    for (int i = 0; i < CANCELS && !done.isDone(); i++) {
      synchronized (sessions) {
        sessions.keySet().forEach(Session::cancel);
      }
      Futures.endsWithin(done, BETWEEN_CANCELS);
    }
  }

  @Override
  public void check() {
    if (shut) {
      throw new BusyException(work + " has been stopped. Nothing more was changed.");
    }
  }

  @Override
  public void commit(Runnable commit) {
    commits.readLock().lock();
    try {
      check();
      commit.run();
    } finally {
      commits.readLock().unlock();
    }
  }

  @Override
  public void closing(Session session) {
    synchronized (sessions) {
      sessions.remove(session);
    }
  }
}
