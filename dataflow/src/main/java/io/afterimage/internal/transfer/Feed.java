package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.SourceOrigin;
import io.afterimage.model.WarehouseOrigin;
import java.util.Optional;

/**
 * One kind of source outside the warehouse, as one transfer reads it. A feed turns what is new into
 * {@link Delivery deliveries} and hands each to {@link SourceLoad}. Its position is the {@link
 * Reading readings} of the loads that stand.
 */
interface Feed {
  /** The feed of a transfer from a source. */
  static Feed of(Mapping mapping) {
    SourceOrigin origin = mapping.external().orElseThrow().origin();
    if (origin instanceof WarehouseOrigin other) {
      return new MartFeed(mapping, other);
    }
    return origin instanceof FolderOrigin folder
        ? new FolderFeed(mapping, folder)
        : new DatabaseFeed(mapping, (DatabaseOrigin) origin);
  }

  /**
   * Loads what the transfer has not had, each load in a transaction of its own.
   *
   * @param activates whether the last load is activated in its transaction
   */
  void run(Inflow inflow, boolean activates);

  /** How to make a load again from the very records that it read, if the source still has them. */
  default Optional<Redo> again(Reading reading) {
    return Optional.empty();
  }

  /** Says that a load's records are gone. */
  String lacks(Reading reading);

  /** How to make one load of all that the source holds now, if it can be read that way. */
  default Optional<Redo> afresh() {
    return Optional.empty();
  }

  /**
   * Whether reading {@link #afresh} brings all that the earlier loads led to, so nothing is lost.
   */
  default boolean holdsAll() {
    return false;
  }
}
