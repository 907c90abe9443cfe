package io.afterimage.chain;

import io.afterimage.model.ChainStep;
import io.afterimage.model.Names;
import io.afterimage.store.Counts;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of one run.
 *
 * @param target as it was called at the time
 * @param carriedOver whether it succeeded in the run that this one resumes, whose times it shows
 * @param started when its first attempt began
 * @param requests those that it committed, in all attempts, as they stand now
 * @param childRun the run of the chain that it started
 * @param message the error of its last attempt, or else what that has to say
 */
public record StepRun(
    long run,
    String step,
    ChainStep.Kind kind,
    @Nullable String target,
    State state,
    boolean carriedOver,
    int attempts,
    @Nullable Instant started,
    @Nullable Instant ended,
    List<Request> requests,
    @Nullable Long childRun,
    @Nullable String message) {

  /** Where a step stands. */
  public enum State {
    /** It has not begun; in an interrupted run, it never did. */
    WAITING,
    RUNNING,
    SUCCEEDED,
    /** Its last attempt failed or ran past the time limit. */
    FAILED,
    /** Its links were not met. */
    SKIPPED,
    INTERRUPTED;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Copies the list. */
  public StepRun {
    requests = List.copyOf(requests);
  }

  /** What its requests did to the rows. */
  public Counts counts() {
    return new Receipt(requests, false).counts();
  }
}
