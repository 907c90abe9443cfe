package io.afterimage.chain;

import io.afterimage.store.Storage;

/**
 * The code of a Java step. It succeeds by returning and fails by throwing.
 *
 * <p>It runs at least once: if its process dies before its end is recorded, a resumed run calls it
 * again. At its time limit its thread is interrupted, and the warehouse refuses it and the threads
 * that it started.
 */
@FunctionalInterface
public interface StepFunction {

  /**
   * What a Java step is told.
   *
   * @param attempt counts from 1 in each run
   * @param key stays the same over retries and resumed runs, and differs for every other step and
   *     run. As a load's id, it makes that load happen once
   */
  record Call(Storage warehouse, long run, int attempt, String key) {}

  /** Does the step's work. */
  void run(Call call) throws Exception;
}
