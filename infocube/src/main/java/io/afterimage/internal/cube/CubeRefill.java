package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.PlainRefill;
import io.afterimage.store.Request;
import java.util.List;

/** Takes the facts of loads out of a cube. Those that were compressed only go together. */
record CubeRefill(Work work) implements PlainRefill {
  @Override
  public boolean needsAll(List<Entry> loads) {
    long first = loads.stream().mapToLong(Entry::position).min().orElse(Long.MAX_VALUE);
    return work.requests().after(first).stream()
        .anyMatch(later -> later.kind() == Request.Kind.COMPRESSION);
  }

  @Override
  public void withdraw(List<Entry> loads, boolean all, Draft rebuild) {
    if (all) {
      CubeFacts.clear(Star.of(work));
    } else {
      CubeFacts.remove(Star.of(work), loads);
    }
    Revision.make(work, rebuild.id(), loads, Request.State.REPLACED);
  }
}
