package io.afterimage.internal.standard;

import io.afterimage.internal.activation.DerivedFold;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.ChangeLog;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import java.util.List;

/** Changes a standard store that transfers derive, within a transaction that holds it. */
public record DerivedStore(Work work) {
  /** Logs a fold that started afresh. It takes the place of all loads, those that wait included. */
  public Entry rebuild(Draft draft, DerivedFold.Result fresh) {
    Requests requests = work.requests();
    List<Entry> all = requests.all();
    List<Entry> replaced =
        all.stream()
            .filter(
                entry ->
                    entry.stands() && (entry.isLoad() || entry.kind() == Request.Kind.DELETION))
            .toList();
    LoadShelves shelves = new LoadShelves(work);
    shelves.remove(requests.waiting(), Part.QUEUE);
    shelves.forget(all.stream().filter(Entry::kept).toList());
    requests.setReplacedBy(replaced, draft.id());
    requests.setState(replaced, Request.State.REPLACED);
    Counts counts = log(draft, fresh);
    return requests.enter(draft.counts(counts).records(counts.images()));
  }

  /** Applies the waiting loads without logging them, in a transaction that will not commit. */
  public void preview() {
    List<Entry> waiting = work.requests().waiting();
    if (!waiting.isEmpty()) {
      DerivedFold.Result result = DerivedFold.ofWaiting(work, waiting, "");
      result.changes().apply();
      result.sources().save();
    }
  }

  Counts log(Draft draft, DerivedFold.Result result) {
    ChangeLog.record(work, draft.id(), result.changes());
    result.sources().save();
    return result.counts();
  }
}
