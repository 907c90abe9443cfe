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
  private final List<Step> steps = new ArrayList<>();
  private final List<String> gone = new ArrayList<>();

  /** One new load, and the one whose place it takes. */
  record Step(Entry old, Redo redo) {}

  /** Plans for a transfer that has standing loads. */
  Rerun(Work target, Mapping mapping, List<Entry> loads) {
    this.target = target;
    this.mapping = mapping;
    // What came from the error stack is among the records of the others.
    this.loads = loads.stream().filter(load -> load.fingerprint().isPresent()).toList();
    if (this.loads.isEmpty()) {
      return;
    }
    if (mapping.external().isPresent()) {
      fromSource();
    } else {
      fromStore(target.on(mapping.source()));
    }
    Set<Long> edited = new HeldRecords(target, mapping.transfer().id()).editedRequests();
    this.loads.stream()
        .skip(mapping.records() == DeltaKind.SNAPSHOT ? this.loads.size() - 1 : 0)
        .filter(load -> edited.contains(load.id()))
        .forEach(
            load ->
                gone.add(
                    "what was corrected or discarded of request "
                        + load.id()
                        + " would come again as it was sent"));
  }

  /** Whether a transfer reads records that stay as they came, so that it can read them again. */
  static boolean isPossible(Mapping mapping) {
    return mapping.source().definition().type() == StoreType.WRITE_OPTIMIZED;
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
        add(load, redo.get());
      } else {
        gone.add(reading == null ? fromElsewhere(load) : feed.lacks(reading));
      }
    }
    if (!gone.isEmpty()) {
      feed.afresh()
          .ifPresent(
              redo -> {
                steps.clear();
                if (feed.holdsAll()) {
                  gone.clear();
                }
                add(loads.get(loads.size() - 1), redo);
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

  private void fromStore(Work source) {
    // A store that a plan has yet to make has no requests, and no marks to read.
    List<Entry> all = source.requests().all();
    List<Entry> held = all.isEmpty() ? List.of() : WriteOptimizedKind.standingLoads(source);
    Set<Long> heldIds = held.stream().map(Entry::id).collect(Collectors.toSet());
    List<Entry> purged =
        all.stream()
            .filter(one -> one.isLoad() && one.stands() && !heldIds.contains(one.id()))
            .toList();
    Map<Long, Entry> byId = Maps.uniqueIndex(all, Entry::id);
    loads.stream()
        .filter(load -> !byId.containsKey(load.sourceRequest()))
        .forEach(load -> gone.add(fromElsewhere(load)));
    if (mapping.transfer().definition().mode() != Mode.DELTA) {
      purged.forEach(one -> gone.add(purged(one)));
      Portion.of(mapping, held).forEach(portion -> add(loads.get(loads.size() - 1), redo(portion)));
      return;
    }
    long reached = 0;
    for (Entry load : loads) {
      long from = reached;
      long through =
          Optional.ofNullable(byId.get(load.sourceRequest())).map(Entry::place).orElse(from);
      between(purged, from, through).forEach(one -> gone.add(purged(one)));
      Portion.of(mapping, between(held, from, through))
          .forEach(portion -> add(load, redo(portion)));
      reached = Math.max(from, through);
    }
  }

  private Redo redo(Portion portion) {
    return (inflow, work) -> Optional.of(inflow.loadRun(work, mapping).prepare(portion));
  }

  /** A source's snapshot is the whole truth, so nothing that came before it is missed. */
  private void add(Entry old, Redo redo) {
    if (mapping.source().definition().delta() == DeltaKind.SNAPSHOT
        || (mapping.external().isPresent() && mapping.records() == DeltaKind.SNAPSHOT)) {
      gone.clear();
    }
    steps.add(new Step(old, redo));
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
