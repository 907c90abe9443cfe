package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import java.util.Map;

/** The refill of a store whose loads take effect as they commit, so that nothing is left to do. */
public interface PlainRefill extends Refill {
  /** The transaction. */
  Work work();

  @Override
  default Entry finish(Draft rebuild, Map<Entry, Entry> successors) {
    long records = successors.keySet().stream().mapToLong(Entry::records).sum();
    return work().requests().enter(rebuild.records(records));
  }
}
