package io.afterimage.chain;

/** A run that this process has started. Closing the warehouse stops it. */
public interface RunningChain {
  /** The run's id. */
  long id();

  /** Waits for the end of the run, and for its webhook. */
  ChainRun await();

  /** Stops its steps as a time limit does, and starts no more. It ends as interrupted. */
  void stop();
}
