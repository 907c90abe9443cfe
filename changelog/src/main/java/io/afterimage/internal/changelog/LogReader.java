package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.AnyOf;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.Relation;
import io.afterimage.model.FieldType;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Reads the log between two requests that are no loads: after the one, up to and including the
 * other. Each result has the fields and then {@link Technical#ALL}.
 */
public final class LogReader {
  private static final Column EARLIEST = new Column("_earliest", FieldType.BIGINT);
  private static final Column LATEST = new Column("_latest", FieldType.BIGINT);

  private LogReader() {}

  /**
   * Every image.
   *
   * @param numbered false leaves the first load's images to be numbered as they are read
   */
  public static Relation between(Work work, long after, long through, boolean numbered) {
    long first = LogMarks.of(work).firstLoad();
    if (after < first && first <= through) {
      return inOrder(
          work,
          FirstLoad.images(work, first, numbered).unionAll(written(work, after, through)),
          !numbered);
    }
    return inOrder(work, written(work, after, through), false);
  }

  /** The rows after one request as new images, and then every later image. */
  public static Relation rowsThenImages(Work work, long after, long through) {
    Table<?> later = between(work, after, through, false).table();
    return inOrder(
        work,
        asNewImages(work, PastRows.asOf(work, after), after)
            .unionAll(
                DSL.select(Sql.fields(Sql.concat(work.store().columns(), Technical.ALL), later))
                    .from(later)),
        true);
  }

  /** Each key's net change, under the last request's id. */
  public static Relation net(Work work, long after, long through) {
    return net(work, after, through, work.store().values());
  }

  /** Leaves out the keys whose rows differ in none of these fields. */
  private static Relation net(Work work, long after, long through, List<StoredField> compared) {
    if (after < LogMarks.of(work).firstLoad()) {
      return inOrder(work, asNewImages(work, PastRows.asOf(work, through), through), true);
    }
    List<Column> key = work.store().key();
    Table<?> images = work.table(Part.IMAGES);
    Table<?> ends =
        DSL.select(Sql.fields(key, images))
            .select(
                DSL.min(Technical.REQUEST.in(images)).as(EARLIEST.name()),
                DSL.max(Technical.REQUEST.in(images)).as(LATEST.name()))
            .from(images)
            .where(within(images, after, through))
            .groupBy(Sql.fields(key, images))
            .asTable("ends");
    Table<?> old = images.as("old_image");
    Table<?> next = images.as("next_image");
    Table<?> pairs =
        ends.leftJoin(old)
            .on(
                Sql.sameKey(key, ends, old),
                Technical.REQUEST.in(old).eq(EARLIEST.in(ends)),
                LogTables.isBefore(old))
            .leftJoin(next)
            .on(
                Sql.sameKey(key, ends, next),
                Technical.REQUEST.in(next).eq(LATEST.in(ends)),
                Technical.hasMode(next, RecordMode.NEW, RecordMode.AFTER));
    Condition had = Technical.MODE.in(old).isNotNull();
    Condition has = Technical.MODE.in(next).isNotNull();
    List<Condition> differences =
        compared.stream()
            .map(
                field ->
                    work.dialect()
                        .differs(
                            LogTables.negated(field, field.column().in(old)),
                            field.column().in(next),
                            field.type()))
            .toList();
    BiFunction<Table<?>, Field<Object>, Select<Record>> side =
        (image, mode) -> {
          Condition there = Technical.MODE.in(image).isNotNull();
          List<Condition> reasons =
              Sql.concat(List.of(had.andNot(has), has.andNot(had)), differences);
          return AnyOf.select(
              work.dialect(),
              unnumbered(work, image, through, mode),
              pairs,
              reasons.stream().map(there::and).toList());
        };
    return inOrder(
        work,
        side.apply(old, mode(work, has, RecordMode.BEFORE, RecordMode.REVERSE))
            .unionAll(side.apply(next, mode(work, had, RecordMode.AFTER, RecordMode.NEW))),
        true);
  }

  /**
   * Some fields of the rows after a request, each as a new image, laid out as a {@link #delta} is.
   */
  public static Table<?> rowsAsDelta(Work work, long through, List<StoredField> fields) {
    Table<?> rows =
        through == work.requests().lastLoggedThrough(Long.MAX_VALUE)
            ? work.table(Part.ACTIVE)
            : PastRows.asOf(work, through);
    return DSL.select(Sql.fields(StoredField.columns(fields), rows))
        .select(
            work.dialect()
                .literal(RecordMode.NEW.code(), Technical.MODE.type())
                .as(Technical.MODE.name()))
        .from(rows)
        .asTable("delta");
  }

  /**
   * What some successive requests changed in some fields, with figures as they were stored, and
   * then {@link Technical#MODE}: a before image for each row that went or changed, and a new image
   * for each that came or changed.
   */
  public static Table<?> delta(Work work, List<Entry> requests, List<StoredField> fields) {
    long after = requests.get(0).id() - 1;
    long through = requests.get(requests.size() - 1).id();
    // The images of one request are a net change already.
    Table<?> log =
        (requests.size() == 1
                ? between(work, after, through, false)
                : net(work, after, through, fields))
            .table();
    Condition before = LogTables.isBefore(log);
    return DSL.select(
            fields.stream()
                .map(
                    field -> {
                      Field<Object> value = field.column().in(log);
                      return (field.definition().isFigure()
                              ? DSL.when(before, value.neg()).otherwise(value)
                              : value)
                          .as(field.column().name());
                    })
                .toList())
        .select(mode(work, before, RecordMode.BEFORE, RecordMode.NEW).as(Technical.MODE.name()))
        .from(log)
        .asTable("delta");
  }

  /** The keys of which a later request has logged anything. */
  public static Select<Record> keysAfter(Work work, long request) {
    Table<?> images = work.table(Part.IMAGES);
    return DSL.select(Sql.fields(work.store().key(), images))
        .from(images)
        .where(LogTables.isAfter(images, request));
  }

  static Select<Record> asNewImages(Work work, Table<?> rows, long request) {
    return DSL.select(
            unnumbered(
                work,
                rows,
                request,
                work.dialect().literal(RecordMode.NEW.code(), Technical.MODE.type())))
        .from(rows);
  }

  static List<Field<Object>> technical(
      Work work,
      long request,
      Field<Object> packageNumber,
      Field<Object> record,
      Field<Object> mode) {
    return List.of(
        work.dialect().literal(request, FieldType.BIGINT).as(Technical.REQUEST.name()),
        packageNumber.as(Technical.PACKAGE.name()),
        record.as(Technical.RECORD.name()),
        mode.as(Technical.MODE.name()));
  }

  private static List<Field<Object>> unnumbered(
      Work work, Table<?> rows, long request, Field<Object> mode) {
    Dialect dialect = work.dialect();
    return Sql.concat(
        Sql.fields(work.store().columns(), rows),
        technical(
            work,
            request,
            dialect.literal(0, FieldType.INTEGER),
            dialect.literal(0L, FieldType.BIGINT),
            mode));
  }

  private static Field<Object> mode(
      Work work, Condition paired, RecordMode inPair, RecordMode alone) {
    FieldType type = Technical.MODE.type();
    return DSL.when(paired, work.dialect().literal(inPair.code(), type))
        .otherwise(work.dialect().literal(alone.code(), type));
  }

  private static Select<Record> written(Work work, long after, long through) {
    Table<?> images = work.table(Part.IMAGES);
    return DSL.select(Sql.fields(Sql.concat(work.store().columns(), Technical.ALL), images))
        .from(images)
        .where(within(images, after, through));
  }

  private static Condition within(Table<?> images, long after, long through) {
    return LogTables.isImage(images)
        .and(LogTables.isAfter(images, after))
        .and(Technical.REQUEST.in(images).le(Sql.number(through)));
  }

  /** Images without numbers go by key, and a before image ahead of its after image. */
  private static Relation inOrder(Work work, Select<Record> images, boolean someUnnumbered) {
    Table<?> log = images.asTable("log");
    List<Field<Object>> order = new ArrayList<>(Sql.fields(Technical.ADDRESS, log));
    if (someUnnumbered) {
      order.addAll(work.dialect().sortKeys(work.store().key(), log));
      order.add(Sql.flag(Technical.hasMode(log, RecordMode.AFTER)));
    }
    return new Relation(log, order);
  }
}
