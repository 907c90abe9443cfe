package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.Arrival;
import java.util.Optional;

/** Makes a load of a rebuild, by the rules as they are now. */
@FunctionalInterface
interface Redo {
  /** The load, ready for its commit; empty if there is nothing to load. */
  Optional<Arrival> prepare(Inflow inflow, Work work);
}
