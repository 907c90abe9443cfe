package io.afterimage.internal.chain;

import io.afterimage.internal.catalog.Fence;
import io.afterimage.internal.catalog.StepRequests;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.journal.Journal;
import io.afterimage.model.ChainStep;

/**
 * The fence of one attempt at a step. Each request is noted in the transaction that commits it, so
 * no crash can part the two.
 */
final class StepFence extends Fence {
  private final long run;
  private final ChainStep step;

  StepFence(long run, ChainStep step) {
    super("Step " + step.name());
    this.run = run;
    this.step = step;
  }

  @Override
  protected void admitted(Session session) {
    Journal.enlist(session, run);
  }

  @Override
  public void entered(Session session, long object, long request) {
    Journal.note(session, run, step.name(), object, request);
  }

  @Override
  public void completesTransfer(Session session) {
    if (step.kind() == ChainStep.Kind.TRANSFER) {
      Journal.note(session, run, step.name(), 0, StepRequests.COMPLETE);
    }
  }
}
