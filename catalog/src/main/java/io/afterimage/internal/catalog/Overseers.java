package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Session;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who hears of the sessions that a thread opens on one warehouse. The threads that it starts
 * inherit that, so the workers of a load or a refresh count as their caller.
 */
public final class Overseers {
  private final InheritableThreadLocal<@Nullable Consumer<Session>> current =
      new InheritableThreadLocal<>();

  Overseers() {}

  /** Shows an overseer every session that this thread opens from now on. */
  public void appoint(Consumer<Session> overseer) {
    current.set(overseer);
  }

  /** Runs what must go through even for a thread that has been stopped, such as cleaning up. */
  public <T> T exempt(Supplier<T> work) {
    Consumer<Session> overseer = current.get();
    if (overseer == null) {
      return work.get();
    }
    boolean interrupted = Thread.interrupted();
    current.remove();
    try {
      return work.get();
    } finally {
      current.set(overseer);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  Session show(Session session) {
    Consumer<Session> overseer = current.get();
    try {
      if (overseer != null) {
        overseer.accept(session);
      }
      return session;
    } catch (RuntimeException refused) {
      session.close();
      throw refused;
    }
  }
}
