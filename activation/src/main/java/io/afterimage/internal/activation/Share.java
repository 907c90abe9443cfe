package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What one transfer brings to a derived store: a before image for each source row that it takes
 * back, and a new image for each that it adds.
 *
 * @param loads the requests of its records, oldest first
 * @param sent the ids of the fields that it writes, each with its rule
 */
public record Share(long transfer, List<Long> loads, Map<Integer, UpdateRule> sent) {
  /** The shares of waiting loads. A change of rules withdraws them, so each transfer has one. */
  public static List<Share> of(List<Entry> loads) {
    return loads.stream()
        .collect(Collectors.groupingBy(Entry::transfer, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            own ->
                new Share(
                    own.get(0).transfer(), own.stream().map(Entry::id).toList(), own.get(0).sent()))
        .toList();
  }
}
