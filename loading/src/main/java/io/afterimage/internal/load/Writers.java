package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Session;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Writes the batches of one load in parallel, each writer on a connection of its own. When all are
 * busy, the thread that brings a batch writes it, which also keeps batches from piling up.
 */
final class Writers implements AutoCloseable {
  private final Catalog catalog;
  private final StoredObject store;
  private final @Nullable ThreadPoolExecutor background;
  private final Semaphore connections;
  private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Writers(Catalog catalog, StoredObject store, int threads) {
    this.catalog = catalog;
    this.store = store;
    this.connections = new Semaphore(Math.max(threads, Runtime.getRuntime().availableProcessors()));
    this.background =
        threads == 1
            ? null
            : new ThreadPoolExecutor(
                0,
                threads - 1,
                1,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                Writers::daemon,
                (task, pool) -> task.run());
  }

  /** Writes a batch, now or soon, and then runs {@code done} whatever came of it. */
  void write(Batch batch, Runnable done) {
    Runnable task =
        () -> {
          connections.acquireUninterruptibly();
          try {
            writeOnIdleSession(batch);
          } catch (RuntimeException | Error thrown) {
            fail(thrown);
          } finally {
            connections.release();
            done.run();
          }
        };
    if (background == null) {
      task.run();
    } else {
      background.execute(task);
    }
  }

  /** Notes that a batch was lost, so that the load cannot commit. */
  void fail(Throwable thrown) {
    failure.compareAndSet(null, thrown);
  }

  /** Throws what a writer has met. */
  void throwIfFailed() {
    Throwable thrown = failure.get();
    if (thrown instanceof RuntimeException exception) {
      throw exception;
    }
    if (thrown instanceof Error error) {
      throw error;
    }
  }

  /** Makes all that was written durable. No batch may be on its way. */
  void finish() {
    throwIfFailed();
    idle.stream().filter(Session::allowsLongTransactions).forEach(Session::commit);
    close();
  }

  @Override
  public void close() {
    if (background != null) {
      background.shutdown();
    }
    for (Session session = idle.poll(); session != null; session = idle.poll()) {
      session.close();
    }
  }

  /** One long transaction lets an engine write its pages once, not first to its log. */
  private void writeOnIdleSession(Batch batch) {
    Session session = idle.poll();
    boolean fresh = session == null;
    if (session == null) {
      session = catalog.openSession();
    }
    try {
      if (fresh || !session.allowsLongTransactions()) {
        session.begin(true);
      }
      batch.writeTo(session, store);
      if (!session.allowsLongTransactions()) {
        session.commit();
      }
      idle.push(session);
    } catch (RuntimeException | Error thrown) {
      session.close();
      throw thrown;
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "afterimage-writer");
    thread.setDaemon(true);
    return thread;
  }
}
