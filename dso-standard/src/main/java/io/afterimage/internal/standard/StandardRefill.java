package io.afterimage.internal.standard;

import io.afterimage.internal.activation.SnapshotGuard;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.Baseline;
import io.afterimage.internal.load.Refill;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Replaces many loads by one replay, which logs only what differs. Other loads and deletions keep
 * their places among them.
 */
final class StandardRefill implements Refill {
  private final Work work;
  private final Requests requests;
  private final LoadShelves shelves;
  private final long purgedThrough;
  private List<Entry> withdrawn = List.of();
  private boolean afresh;

  StandardRefill(Work work) {
    this.work = work;
    this.requests = work.requests();
    this.shelves = new LoadShelves(work);
    this.purgedThrough = LogMarks.of(work).purgedThrough();
  }

  @Override
  public boolean needsAll(List<Entry> loads) {
    long first =
        inState(loads, Request.State.DONE).stream()
            .mapToLong(Entry::step)
            .min()
            .orElse(Long.MAX_VALUE);
    Set<Long> going = loads.stream().map(Entry::id).collect(Collectors.toSet());
    return first <= purgedThrough
        || inState(requests.all(), Request.State.DONE).stream()
            .anyMatch(
                other ->
                    other.isLoad()
                        && !other.kept()
                        && other.step() >= first
                        && !going.contains(other.id()));
  }

  @Override
  public void withdraw(List<Entry> loads, boolean all, Draft rebuild) {
    withdrawn = loads;
    afresh = all;
    List<Entry> waiting = inState(loads, Request.State.WAITING);
    shelves.remove(waiting, Part.QUEUE);
    requests.setState(waiting, Request.State.REPLACED);
    Revision.make(work, rebuild.id(), inState(loads, Request.State.DONE), Request.State.REPLACED);
    if (all && purgedThrough != 0) {
      // No replay can reach behind the purge, so from now on it finds no row there.
      Timeline.Start edge = new Timeline.Start(purgedThrough, true, List.of());
      Baseline.saveAbsent(work, new Replay(work, edge, List.of()).scope());
    }
  }

  /** A load that waits meets the guard when it is activated. */
  @Override
  public void guard(Entry old, Entry successor) {
    if (old.state() == Request.State.DONE) {
      SnapshotGuard.checkSuccessor(work, old, successor);
    }
  }

  @Override
  public Entry finish(Draft rebuild, Map<Entry, Entry> successors) {
    List<Entry> active =
        successors.keySet().stream()
            .filter(
                load -> Objects.requireNonNull(successors.get(load)).state() == Request.State.DONE)
            .toList();
    shelves.shelve(active);
    for (Entry load : active) {
      long step = afresh ? rebuild.id() : Objects.requireNonNull(successors.get(load)).step();
      requests.setActivated(List.of(load), rebuild.id(), step, true);
    }
    Entry logged = Replay.log(work, rebuild, null);
    shelves.forget(withdrawn.stream().filter(Entry::kept).toList());
    if (!work.store().definition().keepLoads()) {
      shelves.forget(active);
    }
    return logged;
  }

  private static List<Entry> inState(List<Entry> entries, Request.State state) {
    return entries.stream().filter(entry -> entry.state() == state).toList();
  }
}
