package io.afterimage.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has run and what is left to do. It reads no rows, so it is quick at any size. */
public interface Monitor {
  /**
   * One store or cube.
   *
   * @param last the request that committed last, if any has
   * @param backlogs only those that hold something
   * @param rebuildDue whether its rows follow rules that have changed, so that its next run
   *     rebuilds it
   */
  record Activity(
      String object, @Nullable Request last, List<Backlog> backlogs, boolean rebuildDue) {
    /** Copies the list. */
    public Activity {
      backlogs = List.copyOf(backlogs);
    }
  }

  /** What has yet to take an object's requests. */
  enum Taker {
    /** Loads are in the queue. */
    ACTIVATION,
    /** A delta transfer out of the object. */
    TRANSFER,
    SUBSCRIBER
  }

  /**
   * Requests that brought or changed something, and have not been taken yet.
   *
   * @param name the transfer's or the subscriber's; for the queue, the store's
   * @param records the records that they brought, or the images that they logged
   * @param since when the oldest committed
   */
  record Backlog(Taker taker, String name, long requests, long records, Instant since) {}

  /**
   * The requests that committed in one period.
   *
   * @param records those that the loads among them brought
   * @param busy how long they all took
   */
  record Volume(Instant start, long requests, long records, Duration busy) {}

  /** Every store and cube at one moment, by name. */
  List<Activity> objects();

  /** How many records each error stack holds, by transfer. Empty ones are left out. */
  Map<String, Long> heldRecords();

  /** The latest requests of an object, or with null of all, below an id and by falling id. */
  List<Request> requestsBefore(@Nullable String object, long id, int limit);

  /** The periods of one length from a moment on, oldest first. Idle ones are left out. */
  List<Volume> volumes(Instant from, Duration period);
}
