package io.afterimage.internal.engine;

import java.time.Duration;

/** Named locks of one session. They outlive its transactions, and end when it does. */
public interface Locks {

  /** Waits until nobody holds the lock alone. It overtakes those who wait to, so it can nest. */
  void share(String name);

  /** Waits for its turn to hold the lock alone. */
  void hold(String name);

  /** Holds the lock alone, if that is possible within the time. */
  boolean tryHold(String name, Duration wait);

  /** Releases them all. */
  void releaseAll();
}
