package io.afterimage.internal.cube;

import com.google.common.collect.Lists;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Adds and removes the facts of a cube, under its lock. The cost follows the rows that come or go.
 */
public final class CubeFacts {
  private static final Column RECORDS = new Column("_records", FieldType.BIGINT);

  private CubeFacts() {}

  /**
   * Adds rows as one request, and enters it with their number as its records.
   *
   * @param rows read once: a column for each field, by value, and {@link Star#COUNT}. The figures
   *     of a row that retracts are negated already; an empty one is 0
   */
  public static Entry add(Work work, Draft draft, Table<?> rows) {
    return work.requests().enter(draft.records(write(work, draft, rows)));
  }

  /** As {@link #add}, but with no rows it enters no request. */
  public static Optional<Entry> addIfAny(Work work, Draft draft, Table<?> rows) {
    long records = write(work, draft, rows);
    return records == 0
        ? Optional.empty()
        : Optional.of(work.requests().enter(draft.records(records)));
  }

  private static long write(Work work, Draft draft, Table<?> rows) {
    Star star = Star.of(work);
    long records =
        work.session()
            .scoped(() -> insert(star, group(star, rows), Sql.number(draft.id()), RECORDS));
    summarize(star, Technical.ofRequest(star.facts(), draft.id()));
    return records;
  }

  /**
   * Puts rows in the place of all facts, as {@link #add} takes them. No earlier load stands then.
   */
  public static Entry replaceAll(Work work, Draft draft, Table<?> rows) {
    clear(Star.of(work));
    work.requests()
        .setState(
            work.requests().all().stream()
                .filter(request -> request.isLoad() && request.stands())
                .toList(),
            Request.State.REPLACED);
    return add(work, draft, rows);
  }

  /** See {@link Star#cells}. */
  public static Table<?> byValue(Work work) {
    return Star.of(work).cells();
  }

  /** The tables from which a request may delete rows, for {@link Catalog#tidy}. */
  public static List<Table<?>> tables(StoredObject cube) {
    return List.of(cube.table(Part.FACTS), cube.table(Part.QUEUE));
  }

  /**
   * Writes rows by value as facts, with SIDs for the values that are new.
   *
   * @return the sum of {@code counted} over the rows
   */
  static long insert(Star star, Table<?> rows, Field<Object> request, Column counted) {
    Session session = star.work().session();
    List<StoredField> dimensions = star.dimensions();
    Table<?> joined = rows;
    List<Field<Object>> values = new ArrayList<>();
    List<Field<Object>> lacking = new ArrayList<>();
    for (StoredField dimension : dimensions) {
      Table<?> sids = star.sidsOf(dimension);
      Field<Object> value = dimension.column().in(rows);
      joined = joined.leftJoin(sids).on(star.valueColumn(dimension).in(sids).eq(value));
      values.add(DSL.coalesce(Star.SID.in(sids), Sql.number(0)));
      lacking.add(
          session
              .dialect()
              .cast(DSL.count(value).minus(DSL.count(Star.SID.in(sids))), FieldType.BIGINT));
    }
    // One look for all dimensions: most deltas bring no new value, and small ones pay by the
    // statement.
    List<@Nullable Object> found =
        session
            .first(
                DSL.select(lacking).select(star.sum(counted, rows)).from(joined),
                Collections.nCopies(dimensions.size() + 1, FieldType.BIGINT))
            .orElseThrow();
    for (int i = 0; i < dimensions.size(); i++) {
      if (!Objects.equals(found.get(i), 0L)) {
        new Sids(star, dimensions.get(i)).assign(rows);
      }
    }
    values.addAll(Sql.fields(star.measures(), rows));
    values.add(request);
    session.insert(
        star.facts(), star.factColumns(), DSL.select(values).from(joined).where(star.adds(rows)));
    return (Long) Objects.requireNonNullElse(found.get(dimensions.size()), 0L);
  }

  /** Feeds the summaries with the facts of some requests; refused if their sums could overflow. */
  static void summarize(Star star, Condition facts) {
    Magnitudes magnitudes = new Magnitudes(star);
    feed(star, magnitudes, facts);
    magnitudes.refuseOverflow();
    star.aggregates().forEach(aggregate -> feed(star, aggregate, facts));
  }

  /** Removes the facts of some requests. */
  static void remove(Star star, List<Entry> requests) {
    for (List<Entry> some : Lists.partition(requests, 500)) {
      star.tables()
          .forEach(
              table ->
                  star.work()
                      .session()
                      .change(DSL.deleteFrom(table).where(Technical.ofRequests(table, some))));
    }
  }

  static void clear(Star star) {
    star.tables().forEach(table -> star.work().session().change(DSL.deleteFrom(table)));
  }

  private static void feed(Star star, Summary summary, Condition facts) {
    star.work().session().insert(summary.table(), summary.columns(), summary.rowsFor(facts));
  }

  /** One row for each cell. A sum that does not fit is NULL, which {@link Magnitudes} refuses. */
  private static Table<?> group(Star star, Table<?> rows) {
    Session session = star.work().session();
    Dialect dialect = session.dialect();
    List<Column> dimensions = StoredField.columns(star.dimensions());
    Table<?> sent =
        DSL.select(
                dimensions.stream()
                    .map(dimension -> trimmed(dialect, dimension, rows).as(dimension.name()))
                    .toList())
            .select(
                star.measures().stream()
                    .map(
                        measure -> DSL.coalesce(measure.in(rows), Sql.number(0)).as(measure.name()))
                    .toList())
            .from(rows)
            .asTable("sent");
    List<Column> columns = Sql.concat(dimensions, Sql.concat(star.measures(), List.of(RECORDS)));
    Table<?> cells = session.scratch(columns);
    session.insert(
        cells,
        columns,
        DSL.select(Sql.fields(dimensions, sent))
            .select(
                star.measures().stream()
                    .map(measure -> Magnitudes.sumIfFits(dialect, measure.in(sent), measure.type()))
                    .toList())
            .select(DSL.count())
            .from(sent)
            .groupBy(Sql.fields(dimensions, sent)));
    session.analyze(cells);
    for (StoredField dimension : star.dimensions()) {
      Sids sids = new Sids(star, dimension);
      if (sids.tooLong(cells).filter(tooLong -> session.count(cells, tooLong) > 0).isPresent()) {
        throw sids.refusal(star.work().store().name());
      }
    }
    return cells;
  }

  private static Field<Object> trimmed(Dialect dialect, Column dimension, Table<?> rows) {
    Operators operators = dialect.operators();
    return dimension.type().equals(FieldType.TEXT)
        ? operators.trimStart(operators.trimEnd(dimension.in(rows)))
        : dimension.in(rows);
  }
}
