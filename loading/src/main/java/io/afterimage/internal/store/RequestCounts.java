package io.afterimage.internal.store;

import com.google.common.collect.Sets;
import io.afterimage.internal.catalog.OpenLoads;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Compares the records that a table holds for each request with what the catalog says. */
public final class RequestCounts {
  private RequestCounts() {}

  /** The records in a table, by request. Those of loads that are still open do not count. */
  public static Map<Long, Long> in(Work work, Table<?> table) {
    Map<Long, Long> counts = new TreeMap<>();
    Select<?> query =
        DSL.select(Technical.REQUEST.in(table), work.dialect().cast(DSL.count(), FieldType.BIGINT))
            .from(table)
            .groupBy(Technical.REQUEST.in(table));
    try (Cursor cursor =
        work.session().cursor(query, List.of(FieldType.BIGINT, FieldType.BIGINT))) {
      for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
        counts.put(
            (Long) Objects.requireNonNullElse(row[0], 0L), (Long) Objects.requireNonNull(row[1]));
      }
    }
    OpenLoads.of(work).forEach(counts::remove);
    return counts;
  }

  /** A finding for each request whose count is not the expected one. */
  public static List<String> differences(
      String table, Map<Long, Long> expected, Map<Long, Long> counted) {
    List<String> findings = new ArrayList<>();
    for (long request : new TreeSet<>(Sets.union(expected.keySet(), counted.keySet()))) {
      long wanted = expected.getOrDefault(request, 0L);
      long found = counted.getOrDefault(request, 0L);
      if (wanted != found) {
        findings.add(
            table
                + " holds "
                + found
                + " records of request "
                + request
                + ", and should hold "
                + wanted);
      }
    }
    return findings;
  }
}
