package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.model.StoreType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A store or a cube that follows change logs. */
sealed interface DerivedTarget permits StoreTarget, CubeTarget {
  static DerivedTarget of(Work work, Functions functions) {
    return work.store().definition().type() == StoreType.CUBE
        ? new CubeTarget(work, functions)
        : new StoreTarget(work, functions);
  }

  /** Enters a delta as a load, unless it has no record. */
  Optional<Entry> add(Draft load, Delta delta);

  /** Makes the target hold what these rows give, and nothing else. */
  Entry replaceAll(Draft rebuild, List<Delta> all);

  /**
   * Applies the loads that wait, since the transfers stand past them. The transaction must not be
   * committed afterwards.
   */
  default void catchUp() {}

  /**
   * How the target differs from what these rows give, in the fields that their rules write. The
   * transaction must not be committed afterwards.
   *
   * @param leftOut the fields that are not compared
   */
  List<String> differences(List<Delta> all, Set<StoredField> leftOut);
}
