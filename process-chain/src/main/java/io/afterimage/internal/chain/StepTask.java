package io.afterimage.internal.chain;

import io.afterimage.chain.StepRun;
import io.afterimage.chain.StepRun.State;
import io.afterimage.internal.chain.Attempt.Outcome;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.Steps;
import io.afterimage.model.ChainStep;
import java.util.function.Consumer;

/** One step of a run, from its first attempt to the record of its end. */
record StepTask(Journal journal, Actions actions, Run run, ChainStep step) {

  /** Makes the attempts, and returns the step as it ended. */
  StepRun perform() {
    boolean commitsOnce = actions.commitsOnce(step);
    for (int number = 1; ; number++) {
      StepRun now = attempt(number, commitsOnce);
      if (now.state() != State.RUNNING) {
        return now;
      }
      if (Futures.endsWithin(run.stopped(), step.retryWait())) {
        return record(steps -> steps.end(step.name(), State.INTERRUPTED, now.message()));
      }
    }
  }

  /** Records that the step's links were not met. */
  StepRun skip() {
    return record(steps -> steps.end(step.name(), State.SKIPPED, null));
  }

  private StepRun attempt(int number, boolean commitsOnce) {
    record(steps -> steps.attempt(step.name(), number, commitsOnce));
    Attempt attempt =
        new Attempt(
            journal.catalog().overseers(),
            run.id(),
            step,
            () -> actions.perform(run, step, number));
    Outcome outcome = attempt.await(run.stopped());
    run.holdUntil(attempt.end());
    boolean triesAgain =
        outcome.state() == State.FAILED && number <= step.retries() && attempt.end().isDone();
    return record(
        steps -> {
          if (outcome.state() != State.SUCCEEDED && steps.hasCommitted(step.name())) {
            steps.end(
                step.name(), State.SUCCEEDED, "It had committed by then: " + outcome.message());
          } else {
            steps.end(step.name(), triesAgain ? State.RUNNING : outcome.state(), outcome.message());
          }
        });
  }

  private StepRun record(Consumer<Steps> change) {
    StepRun now =
        journal.write(
            page -> {
              Steps steps = page.steps(run.id());
              change.accept(steps);
              return steps.get(step.name());
            });
    run.tell(now);
    return now;
  }
}
