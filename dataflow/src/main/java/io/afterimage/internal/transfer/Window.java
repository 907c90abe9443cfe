package io.afterimage.internal.transfer;

import com.google.common.collect.Iterables;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.SeenRows;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.DatabaseRow;
import io.afterimage.internal.source.DatabaseTable;
import io.afterimage.internal.source.Watermark;
import io.afterimage.model.DatabaseOrigin.Rising;
import io.afterimage.model.DeltaKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * One delta from a database. It starts a window below the highest value read so far, where a late
 * commit may have put rows, and leaves out those that a standing load has had.
 */
final class Window {
  /** So many loads can be rolled back before the digests that the next run needs are gone. */
  private static final int REWINDABLE = 100;

  private static final int ROWS_PER_LOOKUP = 1_000;

  private final Work work;
  private final Mapping mapping;
  private final DatabaseTable table;
  private final SeenRows seen;
  private final List<Reading> readings;
  private final @Nullable Reading last;
  private final Table<?> digests;
  private final Appender newDigests;
  private final Table<?> unchanged;
  private final Appender knownDigests;
  private final List<DatabaseRow> doubtful = new ArrayList<>();
  private long rows;
  private long inWindow;

  /** A delta after these readings. */
  Window(Work work, Mapping mapping, DatabaseTable table, List<Reading> all) {
    this.work = work;
    this.mapping = mapping;
    this.table = table;
    this.seen = new SeenRows(work);
    this.readings = all.stream().filter(one -> !one.piece().mark().isEmpty()).toList();
    this.last =
        Iterables.getLast(readings.stream().filter(one -> one.load().stands()).toList(), null);
    this.digests = work.session().scratch(SeenRows.DIGEST);
    this.newDigests = new Appender(work.session(), digests, SeenRows.DIGEST);
    this.unchanged = work.session().scratch(SeenRows.DIGEST);
    this.knownDigests = new Appender(work.session(), unchanged, SeenRows.DIGEST);
  }

  /** Hands over the new rows in order, and gives the mark after them; empty if there are none. */
  Optional<Watermark> read(Rising rising, Consumer<DatabaseRow> sink) {
    refuseIfForgotten();
    Watermark before = last == null ? null : markOf(last);
    Watermark after = table.mark(rising, before).orElse(null);
    if (after == null) {
      return Optional.empty();
    }
    Set<Long> loads =
        readings.stream()
            .filter(
                one ->
                    one.load().stands() && before != null && before.reaches(markOf(one).highest()))
            .map(one -> one.load().id())
            .collect(Collectors.toSet());
    Consumer<DatabaseRow> fresh = row -> take(row, after, sink);
    table.read(
        before,
        after,
        row -> {
          boolean mayBeKnown = before != null && before.covers(row.rising());
          if (!mayBeKnown || doubtful.size() == ROWS_PER_LOOKUP) {
            settle(loads, fresh);
          }
          if (mayBeKnown) {
            doubtful.add(row);
          } else {
            fresh.accept(row);
          }
        });
    settle(loads, fresh);
    return rows == 0 ? Optional.empty() : Optional.of(after);
  }

  /** Notes the rows that the next run will meet again, and forgets those that none will. */
  void remember(long load) {
    newDigests.flush();
    if (last != null && !adds()) {
      // A row may change back to what it was, with no new rising value: on the same date, say.
      knownDigests.flush();
      seen.outdate(mapping.transfer().id(), load, unchanged);
    }
    if (seen.add(load, digests) < inWindow && adds()) {
      throw table.refusal(
          "two rows have the same key and rising value, so a late one could be lost",
          "List columns under key that tell all rows apart");
    }
    if (readings.size() > REWINDABLE) {
      List<Watermark> recent = recent().stream().map(Window::markOf).toList();
      Set<Long> remembered = seen.loads();
      seen.forget(
          readings.stream()
              .filter(one -> remembered.contains(one.load().id()))
              .filter(
                  one ->
                      !one.load().stands()
                          || recent.stream().noneMatch(mark -> mark.reaches(markOf(one).highest())))
              .map(one -> one.load().id())
              .toList());
    }
  }

  private void settle(Set<Long> loads, Consumer<DatabaseRow> fresh) {
    if (!doubtful.isEmpty()) {
      Set<UUID> known = seen.among(doubtful.stream().map(DatabaseRow::digest).toList(), loads);
      doubtful.stream().filter(row -> !known.contains(row.digest())).forEach(fresh);
      doubtful.clear();
      if (!adds()) {
        known.forEach(digest -> append(knownDigests, digest));
      }
    }
  }

  private void take(DatabaseRow row, Watermark after, Consumer<DatabaseRow> sink) {
    rows++;
    if (after.reaches(row.rising())) {
      inWindow++;
      append(newDigests, row.digest());
    }
    sink.accept(row);
  }

  private void refuseIfForgotten() {
    if (last != null && adds() && !recent().contains(last)) {
      throw table.refusal(
          "more than %s loads of %s have been rolled back, and the rows that came before them are no longer known"
              .formatted(REWINDABLE - 1, mapping.name()),
          "Run `rebuild " + work.store().name() + "`");
    }
  }

  private List<Reading> recent() {
    return readings.subList(Math.max(0, readings.size() - REWINDABLE), readings.size());
  }

  private boolean adds() {
    return mapping.records() != DeltaKind.AFTER_IMAGES;
  }

  private static void append(Appender digests, UUID digest) {
    digests.add(digest.getMostSignificantBits(), digest.getLeastSignificantBits());
  }

  private static Watermark markOf(Reading reading) {
    return Watermark.parse(reading.piece().mark());
  }
}
