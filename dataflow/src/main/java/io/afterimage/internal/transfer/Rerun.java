package io.afterimage.internal.transfer;

import com.google.common.collect.Maps;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.SeenRows;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.writeoptimized.WriteOptimizedKind;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition.Mode;
import io.afterimage.store.LoadOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How the standing loads of one transfer would be made again. Working that out changes nothing. */
final class Rerun {
  private final Work target;
  private final Mapping mapping;
  private final List<Entry> loads;
  private final Set<Entry> superseded;
  private final List<Step> steps = new ArrayList<>();
  private final List<String> gone = new ArrayList<>();

  /**
   * One new load, and the one whose place it takes.
   *
   * @param isAfresh whether it reads the source as that is now, and not what the old one read
   */
  record Step(Entry old, Redo redo, boolean isAfresh) {}

  /** Plans for a transfer that has standing loads. */
  Rerun(Work target, Mapping mapping, List<Entry> loads) {
    this.target = target;
    this.mapping = mapping;
    // What came from the error stack is among the records of the others.
    this.loads = loads.stream().filter(load -> load.fingerprint().isPresent()).toList();
    this.superseded = superseded();
    if (this.loads.isEmpty()) {
      return;
    }
    if (mapping.external().isPresent()) {
      fromSource();
    } else if (mapping.source().definition().type() == StoreType.WRITE_OPTIMIZED) {
      fromRecords(target.on(mapping.source()));
    } else {
      fromRows(target.on(mapping.source()));
    }
    mindEdits();
  }

  /** A transfer's loads that stand, in the order in which they take effect. */
  static List<Entry> standing(List<Entry> all, Mapping mapping) {
    return all.stream()
        .filter(
            load -> load.isLoad() && load.stands() && load.transfer() == mapping.transfer().id())
        .sorted(Comparator.comparingLong(Entry::place))
        .toList();
  }

  List<Step> steps() {
    return steps;
  }

  /** What the new loads would lack, in words. */
  List<String> gone() {
    return gone;
  }

  /** The snapshots before the last one that sends all that any of them does. None is missed. */
  private Set<Entry> superseded() {
    if (mapping.records() != DeltaKind.SNAPSHOT) {
      return Set.of();
    }
    List<Integer> sent =
        mapping.assignments().stream()
            .map(one -> one.field().id())
            .filter(field -> loads.stream().anyMatch(load -> load.sent().containsKey(field)))
            .toList();
    int whole = loads.size() - 1;
    while (whole > 0 && !loads.get(whole).sent().keySet().containsAll(sent)) {
      whole--;
    }
    return Set.copyOf(loads.subList(0, Math.max(0, whole)));
  }

  /**
   * Corrections and discards cannot be made again. A superseded snapshot is left out for that, as
   * its bad records would hold back the later ones. But the row of a held key may still be its own.
   */
  private void mindEdits() {
    HeldRecords stack = new HeldRecords(target, mapping.transfer().id());
    Set<Long> edited = stack.editedRequests();
    if (edited.isEmpty()) {
      return;
    }
    boolean holds = stack.count() > 0;
    steps.removeIf(step -> edited.contains(step.old().id()) && superseded.contains(step.old()));
    loads.stream()
        .filter(load -> edited.contains(load.id()) && (holds || !superseded.contains(load)))
        .map(load -> "what was corrected or discarded of request " + load.id() + " would be undone")
        .forEach(gone::add);
  }

  private void fromSource() {
    Feed feed = Feed.of(mapping);
    Map<Long, Reading> readings =
        Maps.uniqueIndex(Reading.of(target, mapping.transfer()), reading -> reading.load().id());
    Map<Long, Entry> staged =
        StagingStore.of(target, mapping).map(StagingStore::kept).orElse(Map.of());
    for (Entry load : loads) {
      Reading reading = readings.get(load.id());
      Optional<Redo> redo =
          Optional.ofNullable(reading)
              .flatMap(
                  one ->
                      Optional.ofNullable(staged.get(one.staged()))
                          .map(kept -> fromStaging(one, kept))
                          .or(() -> feed.again(one)));
      if (redo.isPresent()) {
        steps.add(new Step(load, redo.get(), false));
      } else {
        miss(load, reading == null ? fromElsewhere(load) : feed.lacks(reading));
      }
    }
    if (!gone.isEmpty()) {
      feed.afresh()
          .ifPresent(
              redo -> {
                steps.clear();
                if (feed.holdsAll() || mapping.records() == DeltaKind.SNAPSHOT) {
                  gone.clear();
                }
                addAfresh(redo);
              });
    }
  }

  private Redo fromStaging(Reading reading, Entry kept) {
    return (inflow, work) -> {
      Work staging = StagingStore.of(work, mapping).orElseThrow();
      Arrival arrival =
          new SourceLoad(inflow, work, mapping)
              .prepare(
                  new StagingStore(inflow, staging, mapping).deliver(reading.piece(), kept),
                  kept.id(),
                  LoadOptions.defaults());
      new SeenRows(work).pass(reading.load().id(), arrival.id());
      return Optional.of(arrival);
    };
  }

  private void fromRecords(Work source) {
    // A store that a plan has yet to make has no requests, and no marks to read.
    List<Entry> all = source.requests().all();
    List<Entry> held = all.isEmpty() ? List.of() : WriteOptimizedKind.standingLoads(source);
    Set<Long> heldIds = held.stream().map(Entry::id).collect(Collectors.toSet());
    List<Entry> purged =
        all.stream()
            .filter(one -> one.isLoad() && one.stands() && !heldIds.contains(one.id()))
            .toList();
    Map<Long, Entry> byId = Maps.uniqueIndex(all, Entry::id);
    missLoadsFromElsewhere(byId.keySet());
    if (mapping.transfer().definition().mode() != Mode.DELTA) {
      purged.forEach(one -> gone.add(purged(one)));
      Portion.of(mapping, held).forEach(portion -> addAfresh(redo(portion)));
      if (!steps.isEmpty() && mapping.source().definition().delta() == DeltaKind.SNAPSHOT) {
        gone.clear();
      }
      return;
    }
    long reached = 0;
    for (Entry load : loads) {
      long from = reached;
      long through =
          Optional.ofNullable(byId.get(load.sourceRequest())).map(Entry::place).orElse(from);
      between(purged, from, through).forEach(one -> miss(load, purged(one)));
      Portion.of(mapping, between(held, from, through))
          .forEach(portion -> steps.add(new Step(load, redo(portion), false)));
      reached = Math.max(from, through);
    }
  }

  /** A store with a key has only its present rows, so they stand in for all that it had. */
  private void fromRows(Work source) {
    Portion.of(source, mapping, null).forEach(portion -> addAfresh(redo(portion)));
    if (mapping.records() == DeltaKind.SNAPSHOT) {
      return;
    }
    List<Entry> all = source.requests().all();
    missLoadsFromElsewhere(all.stream().map(Entry::id).collect(Collectors.toSet()));
    boolean keepsFormerValues = !overwritesEachRow();
    all.stream()
        .filter(request -> request.position() > loads.get(0).position())
        .filter(
            request ->
                request
                    .counts()
                    .filter(did -> did.deleted() > 0 || (keepsFormerValues && did.changed() > 0))
                    .isPresent())
        .findFirst()
        .ifPresent(
            request ->
                gone.add(
                    "since request %s, %s no longer has all that was read from it"
                        .formatted(request.id(), mapping.source().name())));
  }

  /** Whether a row of the source lands on the same row of the target, however it changes. */
  private boolean overwritesEachRow() {
    return !mapping.target().keyFields().isEmpty()
        && mapping.assignments().stream()
            .filter(one -> one.field().definition().isKey())
            .flatMap(one -> one.value().reads().stream())
            .allMatch(read -> mapping.source().field(read).definition().isKey());
  }

  private Redo redo(Portion portion) {
    return (inflow, work) -> Optional.of(inflow.loadRun(work, mapping).prepare(portion));
  }

  private void addAfresh(Redo redo) {
    steps.add(new Step(loads.get(loads.size() - 1), redo, true));
  }

  private void miss(Entry load, String cause) {
    if (!superseded.contains(load)) {
      gone.add(cause);
    }
  }

  private void missLoadsFromElsewhere(Set<Long> requestsOfSource) {
    loads.stream()
        .filter(load -> !requestsOfSource.contains(load.sourceRequest()))
        .forEach(load -> miss(load, fromElsewhere(load)));
  }

  private String purged(Entry request) {
    return "request " + request.id() + " of " + mapping.source().name() + " has been purged";
  }

  private static String fromElsewhere(Entry load) {
    return "request " + load.id() + " came from another source";
  }

  private static List<Entry> between(List<Entry> loads, long after, long through) {
    return loads.stream().filter(one -> one.place() > after && one.place() <= through).toList();
  }
}
