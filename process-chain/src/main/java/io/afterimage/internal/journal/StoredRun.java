package io.afterimage.internal.journal;

import io.afterimage.chain.ChainRun;

/**
 * A run on record.
 *
 * @param origin the run that it resumes, through however many others; else its own id
 */
public record StoredRun(ChainRun run, long origin) {
  /** The run's id. */
  public long id() {
    return run.id();
  }
}
