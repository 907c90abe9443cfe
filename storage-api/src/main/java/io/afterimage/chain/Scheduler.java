package io.afterimage.chain;

import java.util.List;
import java.util.function.Consumer;

/**
 * Starts the chains that are due or for which a file has arrived. Any number of schedulers may
 * watch one warehouse: each occasion makes one run.
 */
public interface Scheduler extends AutoCloseable {

  /**
   * Polls every second in the background, until it is closed.
   *
   * @param log hears a line for each run that starts or ends, and for each new problem
   */
  void start(Consumer<String> log);

  /** Looks once, at the time of the warehouse's clock, and returns the runs that it started. */
  List<RunningChain> poll();

  /** Stops polling, and stops the runs that it started. Those can be resumed. */
  @Override
  void close();
}
