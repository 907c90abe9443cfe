package io.afterimage.internal.transfer;

import com.google.common.collect.Lists;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.FolderFile;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FolderOrigin;
import io.afterimage.store.Request;
import io.afterimage.store.SourceFile;
import io.afterimage.store.SourceFile.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files of a folder, set against those that a transfer has read. */
final class FolderView {
  private final Mapping mapping;
  private final List<Verdict> verdicts;
  private final Map<String, List<Reading>> byName = new TreeMap<>(FolderFile.ORDER);
  private final Optional<String> last;

  /**
   * One file that is there.
   *
   * @param reading the one with its content, or else the one that counts for its name
   */
  record Verdict(FolderFile file, State state, @Nullable Reading reading) {}

  FolderView(Mapping mapping, FolderOrigin origin, List<Reading> readings) {
    this.mapping = mapping;
    readings.stream()
        .filter(reading -> reading.load().state() != Request.State.REPLACED)
        .forEach(
            reading ->
                byName
                    .computeIfAbsent(reading.piece().name(), name -> new ArrayList<>())
                    .add(0, reading));
    this.last =
        readings.stream()
            .filter(reading -> reading.load().stands())
            .map(reading -> reading.piece().name())
            .max(FolderFile.ORDER);
    // A snapshot that a rebuild did without has had its turn.
    for (Reading reading : Lists.reverse(readings)) {
      if (mapping.records() == DeltaKind.SNAPSHOT
          && readAfter(reading.piece().name()).isPresent()) {
        byName.putIfAbsent(reading.piece().name(), List.of(reading));
      }
    }
    this.verdicts = FolderFile.list(origin).stream().map(this::verdict).toList();
  }

  /** The files that are there, in order. Only one whose stamp has changed is opened. */
  List<Verdict> verdicts() {
    return verdicts;
  }

  /** Whether the transfer has read any file. */
  boolean hasRead() {
    return !byName.isEmpty();
  }

  /** Those that a run would read or refuse, in order. */
  List<Verdict> pending() {
    return verdicts.stream()
        .filter(one -> one.state != State.READ && one.state != State.ROLLED_BACK)
        .takeWhile(one -> one.state != State.SETTLING)
        .toList();
  }

  /** The file that has been read, and that one of this name should have come before. */
  Optional<String> readAfter(String name) {
    boolean ordered =
        mapping.records() != DeltaKind.ADDITIVE
            && (mapping.records() != DeltaKind.BEFORE_AND_AFTER
                || (!mapping.target().keyFields().isEmpty()
                    && mapping.assignments().stream().anyMatch(Assignment::overwrites)));
    return last.filter(read -> ordered && FolderFile.ORDER.compare(name, read) < 0);
  }

  /** All that are there or have been read, by name. */
  List<SourceFile> listing() {
    Map<String, SourceFile> all = new TreeMap<>(FolderFile.ORDER);
    byName.forEach(
        (name, readings) -> {
          Reading reading = counting(readings);
          all.put(name, line(name, stateOf(reading), reading, null));
        });
    for (Verdict one : verdicts()) {
      all.put(one.file.name(), line(one.file.name(), one.state, one.reading, one.file.modified()));
    }
    return List.copyOf(all.values());
  }

  private SourceFile line(
      String name, State state, @Nullable Reading reading, @Nullable Instant modified) {
    Request load = reading == null ? null : reading.load().toRequest(mapping.target().name());
    return new SourceFile(mapping.name(), name, state, load, modified);
  }

  private Verdict verdict(FolderFile file) {
    List<Reading> readings = byName.get(file.name());
    if (readings == null) {
      State state = readAfter(file.name()).isPresent() ? State.LATE : State.NEW;
      return new Verdict(file, file.isSettled() ? state : State.SETTLING, null);
    }
    List<Reading> same =
        readings.stream().filter(one -> one.piece().mark().equals(file.stamp())).toList();
    if (same.isEmpty()) {
      String digest = file.digest();
      same = readings.stream().filter(one -> one.piece().digest().equals(digest)).toList();
    }
    return same.isEmpty()
        ? new Verdict(file, file.isSettled() ? State.CHANGED : State.SETTLING, counting(readings))
        : new Verdict(file, stateOf(counting(same)), counting(same));
  }

  /** The one whose load stands, or else the newest. */
  private static Reading counting(List<Reading> readings) {
    return readings.stream().filter(one -> one.load().stands()).findFirst().orElse(readings.get(0));
  }

  /** The standing load of a file of this name. */
  Optional<Reading> standing(String name) {
    return byName.getOrDefault(name, List.of()).stream()
        .filter(one -> one.load().stands())
        .findFirst();
  }

  private static State stateOf(Reading reading) {
    return reading.load().state() == Request.State.ROLLED_BACK ? State.ROLLED_BACK : State.READ;
  }
}
