package io.afterimage.internal.engine;

import com.google.common.collect.MapMaker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The locks of an embedded database, which only this process can reach. */
public final class LocalLocks {
  private static final int ALL = Integer.MAX_VALUE;

  // Semaphores, because a stream may be closed by another thread than the one that opened it.
  private final Map<String, Semaphore> byName = new MapMaker().weakValues().makeMap();

  /** The view of one session. */
  public Locks forSession() {
    return new Held();
  }

  private Semaphore semaphore(String name) {
    return byName.computeIfAbsent(name, unused -> new Semaphore(ALL, true));
  }

  private final class Held implements Locks {
    private final List<Runnable> releases = new ArrayList<>();

    @Override
    public void share(String name) {
      Semaphore lock = semaphore(name);
      // Polls, since a place in the fair queue could be behind a waiter who waits for our caller.
      while (!lock.tryAcquire()) {
        Pause.briefly();
      }
      releases.add(lock::release);
    }

    @Override
    public void hold(String name) {
      tryHold(name, Duration.ofNanos(Long.MAX_VALUE));
    }

    @Override
    public boolean tryHold(String name, Duration wait) {
      Semaphore lock = semaphore(name);
      try {
        boolean held = lock.tryAcquire(ALL, wait.toNanos(), TimeUnit.NANOSECONDS);
        if (held) {
          releases.add(() -> lock.release(ALL));
        }
        return held;
      } catch (InterruptedException interrupt) {
        throw Failures.interrupted();
      }
    }

    @Override
    public void releaseAll() {
      releases.forEach(Runnable::run);
      releases.clear();
    }
  }
}
