package io.afterimage.internal.chain;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.journal.StoredRun;
import io.afterimage.model.ChainStep;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/**
 * One attempt at a step that runs another chain. It waits for its turn, which cannot deadlock since
 * chains nest without cycles, and it resumes the run that an earlier attempt left unfinished.
 */
record Nesting(Launcher launcher, long parent, ChainStep step, Consumer<StepRun> onStep) {
  private static final long BETWEEN_TRIES_MILLIS = 200;

  void run() throws InterruptedException {
    String name = Actions.targetOf(step);
    while (!launcher.journal().read(page -> isDone(page, page.chain(name)))) {
      Optional<Run> child = launcher.tryStart(name, this::begin, onStep);
      if (child.isPresent()) {
        ChainRun ended = await(child.get());
        if (ended.isUnfinished()) {
          throw new StepFailure("Chain " + name + ", run " + ended.id() + ": " + ended.error());
        }
        return;
      }
      Thread.sleep(BETWEEN_TRIES_MILLIS);
    }
  }

  private Optional<StoredRun> begin(Page page, StoredChain chain) {
    if (isDone(page, chain)) {
      return Optional.empty();
    }
    StoredRun child =
        page.runs().begin(chain, ChainRun.Trigger.CHAIN, earlier(page, chain).orElse(null), parent);
    page.steps(parent).adopt(step.name(), child);
    return Optional.of(child);
  }

  /** The nested run may have ended just before a crash, or have been resumed on its own. */
  private boolean isDone(Page page, StoredChain chain) {
    return earlier(page, chain)
        .filter(run -> run.run().state() == ChainRun.State.SUCCEEDED)
        .isPresent();
  }

  private Optional<StoredRun> earlier(Page page, StoredChain chain) {
    return page.steps(parent)
        .childOrigin(step.name())
        .flatMap(origin -> page.runs().lastFrom(chain.id(), origin));
  }

  private static ChainRun await(Run child) {
    try {
      return child.result().get();
    } catch (InterruptedException | ExecutionException stoppedOrFailed) {
      child.stop();
      return child.await();
    }
  }
}
