package io.afterimage.internal.transfer;

import io.afterimage.internal.activation.Condensed;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.writeoptimized.WriteOptimizedKind;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a transfer that reads no change log makes one load of.
 *
 * @param requests the loads of a write-optimized store; if it has none, or of any other, its last
 *     request
 * @param sent the ids of the fields that they send
 */
record Portion(List<Entry> requests, Set<Integer> sent) {
  /**
   * What the next run takes, in order.
   *
   * @param read the last request that the transfer has had
   */
  static List<Portion> of(Work source, Mapping mapping, @Nullable Entry read) {
    Set<Integer> all =
        source.store().fields().stream().map(StoredField::id).collect(Collectors.toSet());
    if (source.store().definition().type() != StoreType.WRITE_OPTIMIZED) {
      return source
          .requests()
          .find(
              source.store().definition().type() == StoreType.STANDARD
                  ? source.requests().lastLoggedThrough(Long.MAX_VALUE)
                  : source.requests().lastThrough(Long.MAX_VALUE).map(Entry::id).orElse(0L))
          .map(last -> new Portion(List.of(last), all))
          .stream()
          .toList();
    }
    boolean isDelta = mapping.transfer().definition().mode() == TransferDefinition.Mode.DELTA;
    List<Entry> loads =
        WriteOptimizedKind.standingLoads(source).stream()
            .filter(load -> !isDelta || read == null || load.place() > read.place())
            .toList();
    if (loads.isEmpty()
        && mapping.records() == DeltaKind.SNAPSHOT
        && read != null
        && !read.stands()) {
      // All that it had is rolled back. The rollback has no records, so it is an empty snapshot.
      return List.of(
          new Portion(List.of(source.requests().lastThrough(Long.MAX_VALUE).orElseThrow()), all));
    }
    return of(mapping, loads);
  }

  /** The portions that some loads of a write-optimized store make, in order. */
  static List<Portion> of(Mapping mapping, List<Entry> loads) {
    TransferDefinition.Mode mode = mapping.transfer().definition().mode();
    if (mapping.source().definition().delta() == DeltaKind.SNAPSHOT) {
      return loads.stream()
          .skip(mode == TransferDefinition.Mode.DELTA ? 0 : Math.max(0, loads.size() - 1))
          .map(load -> of(List.of(load)))
          .toList();
    }
    if (mode == TransferDefinition.Mode.SNAPSHOT) {
      return loads.isEmpty() ? List.of() : List.of(of(loads));
    }
    return Condensed.of(loads).stream().map(group -> of(group.loads())).toList();
  }

  Entry last() {
    return requests.get(requests.size() - 1);
  }

  private static Portion of(List<Entry> loads) {
    return new Portion(
        loads,
        loads.stream().flatMap(load -> load.sent().keySet().stream()).collect(Collectors.toSet()));
  }
}
