package io.afterimage.store;

import java.time.Duration;

/** A store with a history of requests, which it hands on as deltas. */
public interface DeltaStore extends ReversibleStore {

  /** The images in the order of request, package and record. */
  ImageQuery changes();

  /** The subscriber of this name. It comes to exist with its first delivery. */
  Subscription subscription(String name);

  /** Drops the history before a request, but never what a subscriber still needs. */
  Purge purgeBefore(long request);

  /** Drops the history older than an age, but never what a subscriber still needs. */
  Purge purgeOlderThan(Duration age);
}
