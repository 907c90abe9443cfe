package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.PlainRefill;
import java.util.List;

/** Takes the records of loads out, unless a subscriber has had them. */
record WriteOptimizedRefill(Work work) implements PlainRefill {
  @Override
  public List<Entry> held(List<Entry> loads) {
    long purged = new Positions(work).purged();
    return loads.stream().filter(load -> load.position() > purged).toList();
  }

  @Override
  public boolean needsAll(List<Entry> loads) {
    return false;
  }

  @Override
  public void withdraw(List<Entry> loads, boolean all, Draft rebuild) {
    if (!loads.isEmpty()) {
      Withdrawal.replacing(work, loads).run(rebuild.id());
    }
  }
}
