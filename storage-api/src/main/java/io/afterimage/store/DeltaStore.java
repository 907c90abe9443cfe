package io.afterimage.store;

import java.time.Duration;

/** A store with a history of requests, which it hands on as deltas. */
public interface DeltaStore extends Store {

  /** The images in the order of request, package and record. */
  ImageQuery changes();

  /** The subscriber of this name. It comes to exist with its first delivery. */
  Subscription subscription(String name);

  /** Takes one request out of the history, and keeps the later ones. */
  Receipt rollback(long request);

  /** Takes out one request and all after it, waiting loads too. */
  Receipt rollbackAndLater(long request);

  /** Drops the history before a request, but never what a subscriber still needs. */
  Purge purgeBefore(long request);

  /** Drops the history older than an age, but never what a subscriber still needs. */
  Purge purgeOlderThan(Duration age);
}
