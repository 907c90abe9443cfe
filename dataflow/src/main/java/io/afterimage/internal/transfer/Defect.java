package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.AnyOf;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a record can be bad.
 *
 * @param condition tells such a record among those of one layer
 * @param evidence the column of that layer whose value the cause needs
 */
record Defect(
    ErrorCode code, Condition condition, Column evidence, Function<@Nullable Object, Fault> cause) {
  /** A record that has a defect. */
  record Found(ErrorCode code, String place, Fault fault) {}

  /** The first record that has the first defect that any has. */
  static Optional<Found> first(
      Session session, Origin origin, Layer records, List<Defect> defects) {
    Dialect dialect = session.dialect();
    for (Defect defect : defects) {
      FieldType type = Layer.roomFor(defect.evidence()).type();
      Optional<List<@Nullable Object>> first =
          session.first(
              DSL.select(Sql.fields(origin.columns(), records.table()))
                  .select(dialect.cast(records.get(defect.evidence()), type))
                  .from(records.table())
                  .where(defect.condition())
                  .orderBy(dialect.sortKeys(origin.columns(), records.table()))
                  .limit(DSL.inline(1)),
              Sql.concat(origin.columns().stream().map(Column::type).toList(), List.of(type)));
      if (first.isPresent()) {
        List<@Nullable Object> record = first.get();
        return Optional.of(
            new Found(
                defect.code(),
                origin.place(record),
                defect.cause().apply(record.get(record.size() - 1))));
      }
    }
    return Optional.empty();
  }

  /** Refuses that record, if there is one. */
  static void refuseFirst(Session session, Origin origin, Layer records, List<Defect> defects) {
    first(session, origin, records, defects)
        .ifPresent(
            found -> {
              throw origin.refusal(found.code(), found.place(), found.fault(), null);
            });
  }

  /** The records of a layer that have any of its defects, with some of its columns. */
  static Select<?> anyOf(
      Dialect dialect, Layer records, List<Column> columns, List<Defect> defects) {
    return AnyOf.select(
        dialect,
        Sql.fields(columns, records.table()),
        records.table(),
        defects.stream().map(Defect::condition).toList());
  }

  /** How many records of a layer have any of its defects. */
  static long count(Session session, Layer records, List<Defect> defects) {
    return defects.isEmpty()
        ? 0
        : session.count(
            anyOf(session.dialect(), records, List.of(Technical.MODE), defects)
                .asTable("defective"),
            DSL.noCondition());
  }

  /** The same defect, but only of the records that meet a condition. */
  Defect where(Condition counts) {
    return new Defect(code, condition.and(counts), evidence, cause);
  }
}
