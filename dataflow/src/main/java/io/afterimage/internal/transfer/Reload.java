package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.Refill;
import io.afterimage.internal.mapping.LoadRules;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.StoreType;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rebuild of an object that transfers load: their records go through the rules again, and each
 * new load takes the place of the old, all in one transaction.
 */
public final class Reload {
  private static final int CAUSES_SHOWN = 3;

  private final Work work;
  private final Refill refill;
  private final List<Mapping> mappings;
  private final List<Entry> going = new ArrayList<>();
  private final List<Rerun.Step> steps = new ArrayList<>();
  private final List<String> gone = new ArrayList<>();
  private final boolean all;

  private Reload(
      Work work, Refill refill, List<Entry> requests, List<Mapping> inflow, List<Mapping> chosen) {
    this.work = work;
    this.refill = refill;
    this.all =
        refill.needsAll(
            chosen.stream().flatMap(one -> Rerun.standing(requests, one).stream()).toList());
    this.mappings = all ? inflow : chosen;
    for (Mapping mapping : mappings) {
      List<Entry> loads = Rerun.standing(requests, mapping);
      Set<Entry> held = Set.copyOf(refill.held(loads));
      Rerun rerun = new Rerun(work, mapping, loads);
      going.addAll(held);
      rerun.steps().stream().filter(step -> held.contains(step.old())).forEach(steps::add);
      gone.addAll(rerun.gone());
    }
    if (all) {
      Set<Entry> own = Set.copyOf(going);
      for (Entry other : requests) {
        if (other.stands()
            && !own.contains(other)
            && (other.isLoad() || other.kind() == Request.Kind.DELETION)) {
          going.add(other);
          gone.add(
              other.kind()
                  + " "
                  + other.id()
                  + " can no longer be kept apart from its loads, and would be undone");
        }
      }
    }
    going.sort(Comparator.comparingLong(Entry::position));
  }

  /** The rebuild that changed rules call for, if any do. */
  public static Optional<Reload> due(Work work, StoreKind kind, List<Mapping> inflow) {
    return of(work, kind, inflow, false).map(Supplier::get);
  }

  /** Whether there is one, without the work of planning it. */
  static boolean isDue(Work work, StoreKind kind, List<Mapping> inflow) {
    return of(work, kind, inflow, false).isPresent();
  }

  /** The rebuild from all transfers that can run again; empty if none has a standing load. */
  static Optional<Reload> whole(Work work, StoreKind kind, List<Mapping> inflow) {
    return of(work, kind, inflow, true).map(Supplier::get);
  }

  /** What a plan says of it. */
  public String describe() {
    return gone.isEmpty()
        ? "with its next run, as the rules of " + names() + " have changed"
        : "the rules of %s have changed, but %s. Its next run is refused; `rebuild %s --allow-drop` starts from what is left"
            .formatted(names(), causes(), work.store().name());
  }

  /**
   * Runs it, within the transaction in which it was planned.
   *
   * @param allowDrop whether it may do without records that are gone
   * @param allowMassDelete whether a snapshot that is read afresh may have lost most of its rows
   */
  void run(Inflow inflow, boolean allowDrop, boolean allowMassDelete) {
    if (!gone.isEmpty() && !allowDrop) {
      throw new RefusedException(
          ErrorCode.HISTORY_GONE,
          "%s must be rebuilt for the rules of %s to hold for all its rows, but %s.\nNothing changed. Bring that back, or the earlier rules (`model history`), or start from what is left with `rebuild %1$s --allow-drop`."
              .formatted(work.store().name(), names(), causes()));
    }
    Draft rebuild = new Draft(work.session(), Request.Kind.REBUILD).detail("transfer " + names());
    work.requests().setReplacedBy(going, rebuild.id());
    refill.withdraw(going, all, rebuild);
    Map<Entry, Entry> successors = new LinkedHashMap<>();
    for (Rerun.Step step : steps) {
      work.session()
          .scoped(
              () ->
                  step.redo()
                      .prepare(inflow, work)
                      .map(arrival -> commit(inflow, arrival, step.old())))
          .ifPresent(
              load -> {
                if (step.isAfresh() && !allowMassDelete) {
                  refill.guard(step.old(), load);
                }
                successors.put(load, step.old());
              });
    }
    Entry done = refill.finish(rebuild, successors);
    inflow.made(
        new Receipt(
            Stream.concat(
                    successors.keySet().stream().map(load -> work.requests().get(load.id())),
                    Stream.of(done))
                .map(entry -> entry.toRequest(work.store().name()))
                .toList(),
            false));
  }

  private Entry commit(Inflow inflow, Arrival arrival, Entry old) {
    // Two loads in one place would have no order in a write-optimized store.
    if (work.store().definition().type() != StoreType.WRITE_OPTIMIZED
        || steps.stream().map(Rerun.Step::old).distinct().count() == steps.size()) {
      arrival.draft().place(old.place());
    }
    inflow.loads(work.store()).commit(work, arrival);
    work.requests().setReplacedBy(List.of(old), arrival.id());
    return work.requests().get(arrival.id());
  }

  private static Optional<Supplier<Reload>> of(
      Work work, StoreKind kind, List<Mapping> inflow, boolean always) {
    List<Mapping> possible = inflow.stream().filter(one -> !one.derives()).toList();
    List<Entry> requests = possible.isEmpty() ? List.of() : work.requests().all();
    if (requests.isEmpty()) {
      return Optional.empty();
    }
    Refill refill = kind.refill(work);
    List<Mapping> loaded =
        possible.stream()
            .filter(one -> !refill.held(Rerun.standing(requests, one)).isEmpty())
            .toList();
    List<Mapping> chosen =
        loaded.stream()
            .filter(
                one ->
                    always
                        || !new LoadRules(one).holdFor(refill.held(Rerun.standing(requests, one))))
            .toList();
    return chosen.isEmpty()
        ? Optional.empty()
        : Optional.of(() -> new Reload(work, refill, requests, loaded, chosen));
  }

  private String names() {
    return mappings.stream().map(Mapping::name).collect(Collectors.joining(", "));
  }

  private String causes() {
    return gone.stream().limit(CAUSES_SHOWN).collect(Collectors.joining(", "))
        + (gone.size() > CAUSES_SHOWN ? ", and " + (gone.size() - CAUSES_SHOWN) + " more" : "");
  }
}
