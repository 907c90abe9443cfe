package io.afterimage.internal.activation;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Table;

/** Neighbouring loads that fold together: they send the same fields by the same rules. */
public record Condensed(List<Entry> loads) {

  /** Splits loads, in their order, into those that fold together. A snapshot folds alone. */
  public static List<Condensed> of(List<Entry> loads) {
    List<Condensed> groups = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= loads.size(); i++) {
      if (i == loads.size() || !condense(loads.get(i - 1), loads.get(i))) {
        groups.add(new Condensed(List.copyOf(loads.subList(start, i))));
        start = i;
      }
    }
    return groups;
  }

  /** The first load, whose terms the others share. */
  public Entry first() {
    return loads.get(0);
  }

  /** Whether this is a snapshot. */
  public boolean isSnapshot() {
    return first().kind() == Request.Kind.SNAPSHOT;
  }

  /** The records of all the loads. */
  public long records() {
    return loads.stream().mapToLong(Entry::records).sum();
  }

  /** Whether a row of the table belongs to one of the loads. */
  public Condition holds(Table<?> table) {
    return Technical.ofRequests(table, loads);
  }

  private static boolean condense(Entry earlier, Entry later) {
    return earlier.kind() == Request.Kind.LOAD
        && later.kind() == Request.Kind.LOAD
        && earlier.sent().equals(later.sent());
  }
}
