package io.afterimage.internal.transfer;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.writeoptimized.WriteOptimizedKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.SourceDefinition;
import io.afterimage.store.LoadOptions;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The write-optimized store in which a source keeps what it receives.
 *
 * @param work on that store, whose lock the transaction holds
 */
record StagingStore(Inflow inflow, Work work, Mapping mapping) {

  /** The same transaction on the staging store of a transfer's source, if that has one. */
  static Optional<Work> of(Work target, Mapping mapping) {
    return mapping
        .external()
        .map(SourceDefinition::staging)
        .flatMap(target.definitions()::named)
        .map(target::on);
  }

  /** The requests whose records a staging store still has, by id. */
  static Map<Long, Entry> kept(Work work) {
    return Maps.uniqueIndex(WriteOptimizedKind.standingLoads(work), Entry::id);
  }

  /** Keeps a delivery, and returns the request that has it. Transfers share one of a file. */
  long keep(Delivery delivery) {
    Reading.Piece piece = delivery.piece();
    String detail = "source " + mapping.source().name() + ": " + piece.name();
    List<FieldDefinition> sent =
        work.store().definition().fields().stream()
            .filter(field -> delivery.sent().contains(field.name()))
            .toList();
    String digest = asRead(piece);
    Optional<Entry> same =
        work.requests().standingWithDigest(digest).stream()
            .filter(load -> load.toRequest("").detail().equals(detail))
            .filter(load -> sentBy(load).equals(sent) && kept(work).containsKey(load.id()))
            .findFirst();
    if (same.isPresent()) {
      return same.get().id();
    }
    LoadTarget loads = inflow.loads(work.store());
    Arrival arrival = Arrival.ofTransfer(inflow.catalog(), work, loads, LoadOptions.defaults());
    Layer numbered = delivery.numbered(work.dialect(), mapping);
    arrival.sends(sent);
    arrival.counted(
        List.of(
            Packages.copy(
                work, work.store().intake(), arrival.id(), work.store().columns(), numbered)));
    arrival.draft().detail(detail);
    if (!digest.isEmpty()) {
      arrival.draft().digests(List.of(digest));
    }
    inflow.made(loads.commit(work, arrival));
    return arrival.id();
  }

  /** The records of a request that it has kept, as they were delivered. */
  Delivery deliver(Reading.Piece piece, Entry kept) {
    return new Delivery(
        piece,
        WriteOptimizedKind.records(work, List.of(kept)),
        Delivery.names(sentBy(kept)),
        record ->
            "%s request %s (%s), record %s"
                .formatted(work.store().name(), kept.id(), piece.name(), record + 1));
  }

  /** The same bytes give other values under other options, so those are part of a file's digest. */
  private String asRead(Reading.Piece piece) {
    if (piece.digest().isEmpty()) {
      return "";
    }
    List<Object> parts =
        List.of(piece.digest(), Folders.originOf(mapping).options(), mapping.zone());
    return Hashing.sha256().hashString(parts.toString(), StandardCharsets.UTF_8).toString();
  }

  private List<FieldDefinition> sentBy(Entry load) {
    return work.store().fields().stream()
        .filter(field -> load.sent().containsKey(field.id()))
        .map(StoredField::definition)
        .toList();
  }
}
