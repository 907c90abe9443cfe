package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.store.RequestCounts;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Verifies that a cube's SIDs resolve, and that what follows from its facts agrees with them. */
record CubeCheck(Star star) {
  /** What is wrong. */
  List<String> findings() {
    List<String> findings = new ArrayList<>();
    for (StoredField dimension : star.dimensions()) {
      checkSids(dimension, findings);
    }
    for (Summary summary : star.summaries()) {
      Select<?> stored =
          DSL.select(Sql.fields(summary.columns(), summary.table())).from(summary.table());
      long differing = differing(summary.columns(), stored, summary.rowsFor(DSL.noCondition()));
      if (differing > 0) {
        findings.add(
            summary.table().getName()
                + ", "
                + summary.title()
                + ", differs from "
                + star.facts().getName()
                + " in "
                + differing
                + " rows");
      }
    }
    Work work = star.work();
    Set<Long> standing =
        work.requests().all().stream()
            .filter(Entry::stands)
            .map(Entry::id)
            .collect(Collectors.toSet());
    RequestCounts.in(work, star.facts())
        .forEach(
            (request, facts) -> {
              if (!standing.contains(request)) {
                findings.add(
                    star.facts().getName()
                        + " holds "
                        + facts
                        + " facts of request "
                        + request
                        + ", which is not in effect");
              }
            });
    Table<?> queue = work.table(Part.QUEUE);
    findings.addAll(
        RequestCounts.differences(queue.getName(), Map.of(), RequestCounts.in(work, queue)));
    return findings;
  }

  private void checkSids(StoredField dimension, List<String> findings) {
    Session session = star.work().session();
    Table<?> sids = star.sidTable(dimension);
    long unresolved =
        session.count(
            star.facts()
                .leftJoin(sids)
                .on(Star.SID.in(sids).eq(star.sidColumn(dimension).in(star.facts()))),
            Star.SID.in(sids).isNull());
    if (unresolved > 0) {
      findings.add(
          star.facts().getName()
              + " has "
              + unresolved
              + " facts whose SID for "
              + dimension.name()
              + " is not in "
              + sids.getName());
    }
    for (Column column : List.of(Star.SID, star.valueColumn(dimension))) {
      Table<?> twins =
          DSL.select(column.in(sids))
              .from(sids)
              .groupBy(column.in(sids))
              .having(DSL.count().gt(DSL.inline(1)))
              .asTable("twins");
      if (session.count(twins, DSL.noCondition()) > 0) {
        findings.add(sids.getName() + " has the same " + column.name() + " more than once");
      }
    }
  }

  /** The distinct rows that one side has more often than the other. */
  private long differing(List<Column> columns, Select<?> stored, Select<?> expected) {
    Column side = new Column("_side", FieldType.INTEGER);
    Table<?> left = stored.asTable("stored");
    Table<?> right = expected.asTable("expected");
    Table<?> both =
        DSL.select(Sql.fields(columns, left))
            .select(Sql.number(1).as(side.name()))
            .from(left)
            .unionAll(
                DSL.select(Sql.fields(columns, right))
                    .select(Sql.number(-1).as(side.name()))
                    .from(right))
            .asTable("sides");
    List<Field<Object>> row = Sql.fields(columns, both);
    return star.work()
        .session()
        .count(
            DSL.select(row)
                .from(both)
                .groupBy(row)
                .having(star.sum(side, both).ne(Sql.number(0)))
                .asTable("differing"),
            DSL.noCondition());
  }
}
