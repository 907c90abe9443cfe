package io.afterimage.internal.standard;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.Request;
import java.util.List;

/** Puts a corrected load in the place of an earlier one. */
final class Replacement {
  private final Work work;
  private final long target;
  private final List<Entry> replaced;

  /** Refuses a request that cannot be replaced. */
  Replacement(Work work, long request) {
    Entry entry = work.requests().get(request);
    if (entry.kind() == Request.Kind.DELETION || entry.kind() == Request.Kind.ROLLBACK) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "Request "
              + request
              + " is a "
              + entry.kind()
              + ", and only a load can be replaced.\nNothing was loaded. Roll it back instead.");
    }
    this.work = work;
    this.target = request;
    this.replaced = Standing.behind(work, entry);
  }

  /** Gives the new load the place of the old. */
  void prepare(Draft load) {
    load.target(target).place(replaced.get(0).place());
  }

  /** Swaps the two, once the new load waits in the queue. */
  void run(Entry load) {
    Requests requests = work.requests();
    LoadShelves shelves = new LoadShelves(work);
    requests.setReplacedBy(replaced, load.id());
    Entry old = replaced.get(0);
    if (old.state() == Request.State.WAITING) {
      // Kept, because rolling back the new load brings it back.
      shelves.shelve(replaced);
      requests.setState(replaced, Request.State.REPLACED);
      return;
    }
    Draft draft =
        new Draft(work.session(), Request.Kind.REPLACEMENT)
            .target(target)
            .detail("load " + load.id() + " for request " + target);
    shelves.shelve(List.of(load));
    requests.setActivated(List.of(load), draft.id(), old.step(), true);
    Revision.make(work, draft.id(), replaced, Request.State.REPLACED);
    Replay.log(work, draft, load);
  }
}
