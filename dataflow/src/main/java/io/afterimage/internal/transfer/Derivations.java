package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.TransferPosition;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.StoreType;
import io.afterimage.store.CheckResult;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The transfers that derive one object, and where they stand, within one transaction. */
final class Derivations {
  private final Work work;
  private final List<Mapping> mappings;
  private final Functions functions;
  private final DerivedTarget target;
  private final Map<Long, TransferPosition> positions = new HashMap<>();

  Derivations(Work work, List<Mapping> inflow, Functions functions) {
    this.work = work;
    this.mappings = inflow.stream().filter(Mapping::derives).toList();
    this.functions = functions;
    this.target = DerivedTarget.of(work, functions);
    TransferPosition.into(work.sql(), work.store().id())
        .forEach(position -> positions.put(position.transferId(), position));
    // An object that never got a record has nothing to rebuild, and may since be of another type.
    if (hasChanged() && !hasRequests()) {
      positions.values().forEach(position -> position.forget(work.sql()));
      positions.clear();
    }
  }

  /** Whether the object holds results that its transfers, as they are now, would not give. */
  boolean needRebuild() {
    return positions.isEmpty() ? !mappings.isEmpty() && hasRequests() : hasChanged();
  }

  /** Moves what has changed since the transfer's position. The first run adds the source's rows. */
  Optional<Entry> runDelta(Mapping mapping) {
    Work source = work.on(mapping.beforeStep().source());
    TransferPosition known = positions.get(mapping.transfer().id());
    if (known == null) {
      long position = endOf(source);
      save(mapping, position);
      return add(Delta.rowsAt(work, mapping, mapping.assignments(), position));
    }
    List<Entry> later = source.requests().after(known.position());
    if (later.isEmpty()) {
      return Optional.empty();
    }
    save(mapping, later.get(later.size() - 1).position());
    List<Entry> logged =
        later.stream()
            .filter(request -> request.counts().filter(counts -> counts.images() > 0).isPresent())
            .toList();
    return logged.isEmpty() ? Optional.empty() : add(Delta.of(source, mapping, logged));
  }

  /** Fills the object afresh from all its transfers, as one request. */
  Entry rebuild() {
    if (mappings.isEmpty() && positions.isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          work.store().name()
              + " is not derived from a change log, and holds no load of a transfer from a source or a write-optimized store, so it cannot be rebuilt.\nNothing changed. Roll its loads back, and load or transfer them again.");
    }
    List<Delta> all = new ArrayList<>();
    for (Mapping mapping : mappings) {
      long position = endOf(work.on(mapping.source()));
      save(mapping, position);
      positions.remove(mapping.transfer().id());
      all.add(Delta.rowsAt(work, mapping, mapping.assignments(), position));
    }
    positions.values().forEach(dropped -> dropped.forget(work.sql()));
    String detail =
        mappings.stream()
            .map(mapping -> "transfer " + mapping.name())
            .collect(Collectors.joining(", "));
    Draft rebuild = new Draft(work.session(), Request.Kind.REBUILD).detail(detail);
    all.forEach(delta -> ratesOf(delta).save(rebuild.id(), delta.check()));
    return target.replaceAll(rebuild, all);
  }

  /**
   * How the object differs from a rebuild at the transfers' positions. What a rule looks up, or
   * needs a missing function for, is left out. The transaction must not be committed afterwards.
   */
  CheckResult differences() {
    if (positions.isEmpty()) {
      return new CheckResult(List.of(), List.of());
    }
    if (needRebuild()) {
      return notCompared(
          "its rules have changed; `refresh " + work.store().name() + "` rebuilds it");
    }
    List<String> uncomputed =
        mappings.stream()
            .flatMap(mapping -> mapping.assignments().stream())
            .filter(functions::lacks)
            .map(one -> one.field().name())
            .distinct()
            .toList();
    String unregistered = "no Java function is registered for " + String.join(", ", uncomputed);
    Set<StoredField> leftOut =
        mappings.stream()
            .flatMap(mapping -> mapping.assignments().stream())
            .filter(one -> one.value().consults().isPresent() || functions.lacks(one))
            .map(Assignment::field)
            .collect(Collectors.toSet());
    boolean isCube = work.store().definition().type() == StoreType.CUBE;
    if (leftOut.stream()
        .map(StoredField::definition)
        .anyMatch(field -> isCube ? !field.isFigure() : field.isKey())) {
      return notCompared(unregistered);
    }
    try {
      target.catchUp();
    } catch (RefusedException refused) {
      return notCompared("its waiting loads cannot be activated: " + cause(refused));
    }
    List<Delta> all = new ArrayList<>();
    for (Mapping mapping : mappings) {
      TransferPosition known = positions.get(mapping.transfer().id());
      if (known != null) {
        all.add(
            Delta.rowsAt(
                work,
                mapping,
                mapping.assignments().stream()
                    .filter(one -> !leftOut.contains(one.field()))
                    .toList(),
                known.position()));
      }
    }
    List<String> omissions =
        uncomputed.isEmpty()
            ? List.of()
            : List.of("compared with a rebuild only in part, as " + unregistered);
    try {
      return new CheckResult(target.differences(all, leftOut), omissions);
    } catch (RefusedException refused) {
      return new CheckResult(List.of("a rebuild would be refused: " + cause(refused)), omissions);
    }
  }

  private static CheckResult notCompared(String cause) {
    return new CheckResult(List.of(), List.of("not compared with a rebuild, as " + cause));
  }

  private static String cause(RefusedException refused) {
    return String.valueOf(refused.getMessage()).lines().findFirst().orElse("");
  }

  private Optional<Entry> add(Delta delta) {
    StoredTransfer transfer = delta.mapping().transfer();
    List<PassRates.Count> counts = delta.check();
    Optional<Entry> load =
        target.add(
            new Draft(work.session(), Request.Kind.LOAD)
                .transfer(transfer.id())
                .detail("transfer " + transfer.name()),
            delta);
    load.ifPresent(made -> ratesOf(delta).save(made.id(), counts));
    return load;
  }

  private PassRates ratesOf(Delta delta) {
    return new PassRates(work, delta.mapping().transfer().id());
  }

  private boolean hasChanged() {
    return mappings.stream().filter(this::isUnchanged).count() < positions.size();
  }

  private boolean hasRequests() {
    return work.requests().lastThrough(Long.MAX_VALUE).isPresent();
  }

  private boolean isUnchanged(Mapping mapping) {
    TransferPosition known = positions.get(mapping.transfer().id());
    return known != null && known.fingerprint().equals(mapping.fingerprint());
  }

  private void save(Mapping mapping, long position) {
    new TransferPosition(
            mapping.transfer().id(),
            mapping.source().id(),
            work.store().id(),
            position,
            mapping.fingerprint())
        .save(work.sql());
  }

  private static long endOf(Work source) {
    return source.requests().lastThrough(Long.MAX_VALUE).map(Entry::position).orElse(0L);
  }
}
