package io.afterimage.chain;

import io.afterimage.model.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run of a chain.
 *
 * @param id rises warehouse-wide, and is never used again
 * @param chain the chain's present name
 * @param resumes the run whose finished steps it carried over
 * @param parent the run whose step started it
 * @param ended null while it runs, and if its process died
 * @param error the first failed step and its cause, or why the run was interrupted
 * @param webhook what became of the call to the webhook, if one was due
 */
public record ChainRun(
    long id,
    String chain,
    State state,
    Trigger trigger,
    @Nullable Long resumes,
    @Nullable Long parent,
    Instant started,
    @Nullable Instant ended,
    @Nullable String error,
    @Nullable String webhook) {

  /** Where a run stands. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    /** A step failed, even if another was there to handle that. */
    FAILED,
    /** It was stopped, or its process is gone. */
    INTERRUPTED;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** What started a run. */
  public enum Trigger {
    MANUAL,
    SCHEDULE,
    /** The arrival of a file. */
    FILE,
    /** A step of another chain. */
    CHAIN;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Whether it has ended with work left. Only a chain's last run can be resumed. */
  public boolean isUnfinished() {
    return state == State.FAILED || state == State.INTERRUPTED;
  }
}
