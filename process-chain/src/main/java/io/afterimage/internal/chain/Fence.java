package io.afterimage.internal.chain;

import io.afterimage.error.BusyException;
import io.afterimage.internal.catalog.StepRequests;
import io.afterimage.internal.engine.Oversight;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.journal.Journal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Oversees the sessions of one attempt at a step. Each request that they commit is noted in its own
 * transaction, so no crash can part the two; and once the fence is shut, nothing more commits.
 */
final class Fence implements Oversight {
  private final long run;
  private final String step;
  private final ReadWriteLock commits = new ReentrantReadWriteLock(true);
  private final Map<Session, Thread> sessions = new HashMap<>();
  private volatile boolean shut;
  private volatile boolean over;

  Fence(long run, String step) {
    this.run = run;
    this.step = step;
  }

  /** Takes a new session in, unless its thread is a pool's that has outlived the attempt. */
  void admit(Session session) {
    if (over) {
      return;
    }
    session.oversee(this);
    synchronized (sessions) {
      sessions.put(session, Thread.currentThread());
    }
    check();
    Journal.enlist(session, run);
  }

  /** Hears that the attempt's own thread is done. */
  void over() {
    over = true;
  }

  /** Waits for a commit that is under way, refuses all later ones, and wakes the threads. */
  void shut(Thread attempt) {
    commits.writeLock().lock();
    shut = true;
    commits.writeLock().unlock();
    synchronized (sessions) {
      Set<Thread> threads = new HashSet<>(sessions.values());
      threads.add(attempt);
      threads.forEach(Thread::interrupt);
    }
  }

  boolean isShut() {
    return shut;
  }

  /** Cancels what runs now. A statement that is just being sent can slip past, so call it again. */
  void cancelStatements() {
    synchronized (sessions) {
      sessions.keySet().forEach(Session::cancel);
    }
  }

  @Override
  public void check() {
    if (shut) {
      throw new BusyException("Step " + step + " has been stopped. Nothing more was changed.");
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
  public void entered(Session session, long object, long request) {
    new StepRequests(session.sql()).note(run, step, object, request);
  }

  @Override
  public void closing(Session session) {
    synchronized (sessions) {
      sessions.remove(session);
    }
  }
}
