package io.afterimage.server;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.Warehouse;
import io.afterimage.model.Names;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Group commit: the posts that reach a store while it commits share its next load and activation.
 * Nothing is answered before its commit, so nothing that waits here needs to survive a crash.
 */
final class RealTime implements AutoCloseable {
  static final LoadOptions OPTIONS = LoadOptions.activating().writers(1);

  private static final Duration LONGEST_LINGER = Duration.ofMillis(100);

  private final Warehouse warehouse;
  private final Metrics metrics;
  private final ExecutorService committers = Executors.newCachedThreadPool();
  private final Lock lock = new ReentrantLock();

  /** By store. A lane is here exactly as long as a thread serves it. */
  private final Map<String, Lane> lanes = new HashMap<>();

  RealTime(Warehouse warehouse, Metrics metrics) {
    this.warehouse = warehouse;
    this.metrics = metrics;
  }

  /** Returns once the records are durable and visible, with the requests that they shared. */
  Receipt post(String store, JsonRecords records) {
    Post post = new Post(records);
    lock.lock();
    try {
      lanes.computeIfAbsent(Names.fold(store), this::open).add(post);
    } finally {
      lock.unlock();
    }
    return post.await();
  }

  @Override
  public void close() {
    committers.shutdown();
  }

  private Lane open(String store) {
    Lane lane = new Lane(store);
    committers.execute(lane::serve);
    return lane;
  }

  private final class Lane {
    private final String store;
    private final Condition filled = lock.newCondition();
    private List<Post> waiting = new ArrayList<>();
    private int expected;

    Lane(String store) {
      this.store = store;
    }

    void add(Post post) {
      waiting.add(post);
      if (waiting.size() >= expected) {
        filled.signal();
      }
    }

    void serve() {
      for (List<Post> batch = next(List.of(), 0); !batch.isEmpty(); ) {
        long start = System.nanoTime();
        new SharedLoad(() -> warehouse.store(store), metrics).commit(batch);
        batch = next(batch, Math.min(System.nanoTime() - start, LONGEST_LINGER.toNanos()));
      }
    }

    /**
     * Answers a batch, and gives its senders a moment to come back. Without that, steady senders
     * would fall into two groups that take turns, and need twice the commits.
     */
    private List<Post> next(List<Post> done, long lingerNanos) {
      lock.lock();
      try {
        expected = done.size() + waiting.size();
        done.forEach(Post::answer);
        boolean inTime = true;
        while (inTime && waiting.size() < expected) {
          inTime = Uninterruptibles.awaitUninterruptibly(filled, Duration.ofNanos(lingerNanos));
        }
        List<Post> batch = waiting;
        waiting = new ArrayList<>();
        if (batch.isEmpty()) {
          lanes.remove(store);
        }
        return batch;
      } finally {
        lock.unlock();
      }
    }
  }
}
