package io.afterimage.internal.standard;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Which loads and deletions stood at each point of the change log. The rows at a point are what
 * those give, so a replay can start at the latest point whose history is a beginning of the wanted
 * one.
 */
final class Timeline {
  /** The order in which loads and deletions fold; waiting loads come last. */
  static final Comparator<Entry> ORDER =
      Comparator.<Entry>comparingLong(entry -> entry.step() == 0 ? Long.MAX_VALUE : entry.step())
          .thenComparingLong(Entry::place)
          .thenComparingLong(Entry::id);

  private final Map<Long, Entry> entries = new HashMap<>();
  private final Map<Long, List<Entry>> broughtBy = new HashMap<>();
  private final Map<Long, List<Revision>> revisions;
  private final NavigableSet<Long> points = new TreeSet<>(List.of(0L));
  private final long purgedThrough;

  /**
   * Where a replay starts, and what it folds from there.
   *
   * @param fromBaseline whether the rows at the point need the baseline's corrections
   */
  record Start(long point, boolean fromBaseline, List<Entry> replayed) {}

  Timeline(Work work) {
    this.revisions = Revision.byRequest(work);
    this.purgedThrough = LogMarks.of(work).purgedThrough();
    for (Entry entry : work.requests().all()) {
      if (!entry.isLoad()) {
        points.add(entry.id());
      }
      if (entry.isLoad() || entry.kind() == Request.Kind.DELETION) {
        entries.put(entry.id(), entry);
        broughtBy
            .computeIfAbsent(
                entry.isLoad() ? entry.activation() : entry.id(), unused -> new ArrayList<>())
            .add(entry);
      }
    }
  }

  /** The loads and deletions that a request brings in or takes out. */
  List<Entry> revisedBy(long request) {
    Stream<Entry> revised =
        revisions.getOrDefault(request, List.of()).stream()
            .map(revision -> entries.get(revision.revised()))
            .filter(Objects::nonNull);
    return Stream.concat(revised, broughtBy.getOrDefault(request, List.of()).stream()).toList();
  }

  /**
   * The way to the rows that all standing requests give, for a request that is about to log them.
   */
  Optional<Start> startFor(long pending) {
    points.add(pending);
    return start(Long.MAX_VALUE, pending - 1);
  }

  /** The way to the rows that the standing requests up to a point give. */
  Optional<Start> startThrough(long point) {
    return start(point, point);
  }

  private Optional<Start> start(long lastStep, long latestPoint) {
    List<Entry> inEffect =
        entries.values().stream()
            .filter(entry -> entry.state() == Request.State.DONE)
            .sorted(ORDER)
            .toList();
    List<Entry> wanted = inEffect.stream().filter(entry -> entry.step() <= lastStep).toList();
    Walk walk = new Walk(wanted);
    inEffect.forEach(entry -> walk.set(entry, true));
    for (long point : points.tailSet(purgedThrough, true).descendingSet()) {
      if (point <= latestPoint && walk.canStartHere()) {
        return Optional.of(new Start(point, false, List.copyOf(walk.missing)));
      }
      broughtBy.getOrDefault(point, List.of()).forEach(entry -> walk.set(entry, false));
      for (Revision revision : revisions.getOrDefault(point, List.of())) {
        Optional.ofNullable(entries.get(revision.revised()))
            .ifPresent(entry -> walk.set(entry, revision.before() == Request.State.DONE));
      }
    }
    List<Entry> afterPurge = wanted.stream().filter(entry -> entry.step() > purgedThrough).toList();
    return afterPurge.stream().allMatch(this::isReplayable)
        ? Optional.of(new Start(purgedThrough, true, afterPurge))
        : Optional.empty();
  }

  private boolean isReplayable(Entry entry) {
    return entry.step() > purgedThrough && (entry.kept() || !entry.isLoad());
  }

  /** How what stood at a point differs from what is wanted. */
  private final class Walk {
    private final Set<Entry> wanted;
    private final NavigableSet<Entry> standing = new TreeSet<>(ORDER);
    private final NavigableSet<Entry> missing = new TreeSet<>(ORDER);
    private final Set<Entry> obstacles = new HashSet<>();

    Walk(List<Entry> wanted) {
      this.wanted = new HashSet<>(wanted);
    }

    void set(Entry entry, boolean stands) {
      boolean isMissing = !stands && wanted.contains(entry);
      include(standing, entry, stands);
      include(missing, entry, isMissing);
      include(
          obstacles, entry, stands ? !wanted.contains(entry) : isMissing && !isReplayable(entry));
    }

    boolean canStartHere() {
      return obstacles.isEmpty()
          && (missing.isEmpty()
              || standing.isEmpty()
              || missing.first().step() > standing.last().step());
    }

    private static void include(Set<Entry> set, Entry entry, boolean included) {
      if (included) {
        set.add(entry);
      } else {
        set.remove(entry);
      }
    }
  }
}
