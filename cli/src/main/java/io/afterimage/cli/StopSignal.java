package io.afterimage.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jline.utils.Signals;

/**
 * A request to stop. A shutdown hook would race with all other hooks, so the first signal only ends
 * a wait; a second has its usual effect.
 */
final class StopSignal implements AutoCloseable {
  private final CountDownLatch asked = new CountDownLatch(1);
  private final Map<String, Object> usualHandlers = new HashMap<>();

  StopSignal() {
    for (String signal : List.of("INT", "TERM", "HUP")) {
      usualHandlers.put(signal, Signals.register(signal, asked::countDown));
    }
  }

  /** Waits for a signal. An interrupt counts as one, for a caller in this process. */
  void await() {
    try {
      asked.await();
    } catch (InterruptedException interrupt) {
      asked.countDown();
    }
    close();
  }

  @Override
  public void close() {
    usualHandlers.forEach(Signals::unregister);
    usualHandlers.clear();
  }
}
