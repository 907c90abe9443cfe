package io.afterimage;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.internal.catalog.Fence;
import io.afterimage.internal.catalog.Overseers;
import io.afterimage.internal.catalog.Sponsor;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Work on a shared warehouse that can be stopped as if it were a process of its own. See {@link
 * Warehouse#startJob}.
 */
public final class Job {
  private final Fence fence = new Fence("The job");
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private final Sponsor sponsor;
  private final Thread thread;

  Job(Overseers overseers, Map<String, String> environment, Runnable work) {
    sponsor = new Sponsor(environment);
    thread = new Thread(() -> perform(overseers, work), "afterimage-job");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Lets a commit that is under way finish and refuses all later ones, interrupts the job's
   * threads, cancels their statements, and stops the chain runs that they started. It waits up to
   * ten seconds for the job to end.
   */
  public void stop() {
    if (!done.isDone()) {
      fence.shut(thread);
      sponsor.stop();
      fence.cancelStatementsUntil(done);
    }
  }

  /** Waits for the job to end, in whatever way. */
  public void await() {
    Uninterruptibles.joinUninterruptibly(thread);
  }

  private void perform(Overseers overseers, Runnable work) {
    sponsor.adopt();
    overseers.appoint(fence::admit);
    try {
      work.run();
    } finally {
      fence.over();
      sponsor.over();
      done.complete(true);
    }
  }
}
