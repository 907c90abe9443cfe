package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.mapping.LoadRules;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.FolderOrigin;
import io.afterimage.store.LoadOptions;
import java.util.List;
import java.util.Set;

/** Makes a load of the target from a delivery, and notes what it read, in one transaction. */
record SourceLoad(Inflow inflow, Work work, Mapping mapping) {

  /**
   * Keeps the records in the source's staging store, if it has one, and takes them through the
   * rules. The load is then ready for its commit.
   */
  Arrival receive(Delivery delivery, LoadOptions options) {
    long staged =
        StagingStore.of(work, mapping)
            .map(store -> new StagingStore(inflow, store, mapping).keep(delivery))
            .orElse(0L);
    return prepare(delivery, staged, options);
  }

  /**
   * The same for records that a request of the staging store keeps already, or with 0 none does.
   */
  Arrival prepare(Delivery delivery, long staged, LoadOptions options) {
    Mapping located = mapping.locating(delivery.locate());
    Arrival arrival =
        inflow.loadRun(work, located).write(delivery.incoming(work.session(), located), options);
    note(arrival, delivery.piece(), delivery.sent(), staged);
    return arrival;
  }

  /** Notes on a load where its records came from, and by which rules. */
  void note(Arrival arrival, Reading.Piece piece, Set<String> sent, long staged) {
    // Files stand alone, and roll back in any order. Each other load goes on from the one before.
    boolean isFile = mapping.external().orElseThrow().origin() instanceof FolderOrigin;
    arrival
        .draft()
        .transfer(mapping.transfer().id())
        .read(isFile ? 0 : arrival.id(), new LoadRules(mapping).note(sent))
        .detail("transfer " + mapping.name() + ": " + piece.name());
    if (isFile) {
      arrival.draft().digests(List.of(piece.digest()));
    }
    Reading.save(work, mapping.transfer(), arrival.id(), piece, staged);
  }
}
