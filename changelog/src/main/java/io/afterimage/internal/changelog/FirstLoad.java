package io.afterimage.internal.changelog;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.read.ImageNumbers;
import io.afterimage.model.FieldType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Writes a store's first load once, not twice. Its {@code N} images are read from the rows that it
 * made, and once such a row changes, from that row's before image. A column store's shortcut.
 */
public final class FirstLoad {
  private static final Column NUMBER = new Column("_number", FieldType.BIGINT);

  private FirstLoad() {}

  /** Whether the engine can, and nothing has been logged yet. */
  public static boolean isPossible(Work work) {
    return work.dialect().columnar().isPresent()
        && work.requests().lastLoggedThrough(Long.MAX_VALUE) == 0;
  }

  /** The columns of the active table to fill with {@link #row}. */
  public static List<Column> columns(StoredObject store) {
    return Sql.concat(store.columns(), List.of(LogTables.FIRST));
  }

  /** The row that a key's only record makes. */
  public static List<Field<Object>> row(
      StoredObject store, Function<StoredField, Field<Object>> record) {
    List<Field<Object>> values =
        store.fields().stream()
            .map(
                field ->
                    field.definition().update() == UpdateRule.SUM
                        ? DSL.coalesce(record.apply(field), Sql.number(0))
                        : record.apply(field))
            .toList();
    return Sql.concat(values, List.of(Sql.number(1)));
  }

  /** Whether any key occurs twice among the rows that meet a condition. */
  public static boolean repeatsKey(Work work, Table<?> rows, Condition condition) {
    List<Select<?>> suspicions =
        work.dialect()
            .columnar()
            .map(engine -> engine.suspectRepeats(rows, condition, work.store().key()))
            .orElse(List.of());
    if (suspicions.stream().anyMatch(suspicion -> work.session().number(suspicion).isEmpty())) {
      return false;
    }
    return work.session()
        .number(
            DSL.select(work.dialect().literal(1L, FieldType.BIGINT))
                .from(rows)
                .where(condition)
                .groupBy(Sql.fields(work.store().key(), rows))
                .having(DSL.count().gt(DSL.inline(1)))
                .limit(DSL.inline(1)))
        .isPresent();
  }

  /** Declares the rows of the active table to be the images of an activation. */
  public static void adopt(Work work, long activation) {
    new LogMarks(0, activation, checksum(work)).save(work);
    LogTables.renewView(work);
  }

  /** Renews the checksum after the columns have changed. */
  public static void reshaped(Work work) {
    LogMarks marks = LogMarks.of(work);
    if (marks.firstLoad() != 0) {
      new LogMarks(marks.purgedThrough(), marks.firstLoad(), checksum(work)).save(work);
    }
  }

  /** The rows of one of a store's tables, as they would be without this shortcut. */
  public static List<Extract> writtenOut(Work work, StoredTable table) {
    List<Column> columns = table.columns();
    Extract stored = Extract.of(table.table(), columns);
    int mark = columns.indexOf(LogTables.FIRST);
    if (mark < 0) {
      return List.of(stored);
    }
    Field<Object> unmarked = work.dialect().literal(null, LogTables.FIRST.type());
    LogMarks marks = LogMarks.of(work);
    if (marks.firstLoad() == 0 || !table.table().equals(work.table(Part.IMAGES))) {
      return List.of(stored.with(mark, unmarked));
    }
    // Images made from damaged rows would agree with them, and `check` would see nothing any more.
    if (isDamaged(work, Objects.requireNonNull(marks.firstChecksum()))) {
      throw new RefusedException(
          ErrorCode.NOT_VERIFIED,
          "The rows that request "
              + marks.firstLoad()
              + " brought to "
              + work.store().name()
              + " are not as they were loaded.\nThe store was not copied. See `check`, or name the other objects to copy those.");
    }
    Table<?> images = images(work, marks.firstLoad(), true).asTable("first_images");
    return List.of(
        new Extract(Sql.fields(columns, images), images, DSL.noCondition(), false)
            .with(mark, unmarked),
        stored.with(mark, unmarked));
  }

  /**
   * Whether the rows are known to differ from what was loaded. Another release may hash otherwise.
   */
  static boolean isDamaged(Work work, String expected) {
    String found = checksum(work);
    return !found.equals(expected)
        && expected.startsWith(found.substring(0, found.indexOf(' ') + 1));
  }

  /**
   * The images, as {@link LogReader} lays them out; in package 0 unless they are to be numbered.
   */
  static Select<Record> images(Work work, long activation, boolean numbered) {
    Table<?> rows = rows(work);
    if (!numbered) {
      return LogReader.asNewImages(work, rows, activation);
    }
    List<Column> key = work.store().key();
    Table<?> numbers = work.dialect().numberKeys(rows, key, NUMBER).asTable("first_numbers");
    return DSL.select(Sql.fields(work.store().columns(), rows))
        .select(
            LogReader.technical(
                work,
                activation,
                ImageNumbers.packageOf(work.dialect(), NUMBER.in(numbers)),
                ImageNumbers.recordOf(NUMBER.in(numbers)),
                work.dialect().literal(RecordMode.NEW.code(), Technical.MODE.type())))
        .from(rows.join(numbers).on(Sql.sameKey(key, rows, numbers)));
  }

  /** The rows that the first load made. */
  static Table<?> rows(Work work) {
    Table<?> active = work.table(Part.ACTIVE);
    Table<?> images = work.table(Part.IMAGES);
    return DSL.select(Sql.fields(work.store().columns(), active))
        .from(active)
        .where(Sql.isSet(LogTables.FIRST.in(active)))
        .unionAll(
            DSL.select(LogTables.asStored(work.store().fields(), images))
                .from(images)
                .where(Sql.isSet(LogTables.FIRST.in(images))))
        .asTable("first_rows");
  }

  private static String checksum(Work work) {
    Columnar engine = work.dialect().columnar().orElseThrow();
    Table<?> rows = rows(work);
    return work.sql()
        .select(engine.checksumMethod(), engine.checksum(Sql.fields(work.store().columns(), rows)))
        .from(rows)
        .fetchSingle(row -> row.value1() + " " + row.value2());
  }
}
