package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.store.RequestCounts;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Verifies that the change log, replayed, gives the active table. It walks each key's images in
 * Java, so that it shares no logic with the SQL that wrote them.
 */
public final class LogCheck {
  private static final int MOST_FINDINGS = 10;
  private static final String ACTIVE_ROW = "=";

  private final Work work;
  private final StoredObject store;
  private final LogMarks marks;
  private final int keySize;
  private final int fieldCount;
  private final List<String> findings = new ArrayList<>();

  /**
   * One image, or with {@link #ACTIVE_ROW} as its mode, the row that a key's images must end in.
   */
  private record Item(
      List<@Nullable Object> row,
      long request,
      int packageNumber,
      long record,
      String mode,
      boolean first) {}

  private LogCheck(Work work) {
    this.work = work;
    this.store = work.store();
    this.marks = LogMarks.of(work);
    this.keySize = store.key().size();
    this.fieldCount = store.fields().size();
  }

  /** What is wrong with the store's log and rows, or the first few such things. */
  public static List<String> of(Work work) {
    LogCheck check = new LogCheck(work);
    check.checkFirstLoad();
    check.checkImageCounts();
    check.replay();
    work.store().sequence().ifPresent(check::checkTombstones);
    return check.findings;
  }

  private void checkFirstLoad() {
    String checksum = marks.firstChecksum();
    if (checksum != null && FirstLoad.isDamaged(work, checksum)) {
      found("the rows that request " + marks.firstLoad() + " brought are not as they were loaded");
    }
  }

  private void checkImageCounts() {
    Map<Long, Long> counted =
        RequestCounts.in(work, LogReader.between(work, 0, Long.MAX_VALUE, false).table());
    Map<Long, Long> expected = new TreeMap<>();
    for (Entry entry : work.requests().all()) {
      entry
          .counts()
          .filter(counts -> entry.id() > marks.purgedThrough())
          .ifPresent(counts -> expected.put(entry.id(), counts.images()));
    }
    RequestCounts.differences("the change log", expected, counted).forEach(this::found);
  }

  private void replay() {
    Table<?> items = items();
    List<Column> columns =
        Sql.concat(store.columns(), Sql.concat(Technical.ALL, List.of(LogTables.FIRST)));
    Select<?> query =
        DSL.select(Sql.fields(columns, items))
            .from(items)
            .orderBy(
                Sql.concat(
                    work.dialect().sortKeys(store.key(), items),
                    Sql.fields(Technical.ADDRESS, items)));
    try (Cursor cursor =
        work.session().cursor(query, columns.stream().map(Column::type).toList())) {
      Item previous = null;
      for (@Nullable Object[] row = cursor.next();
          row != null && findings.size() < MOST_FINDINGS;
          row = cursor.next()) {
        Item item = item(row);
        boolean sameKey = previous != null && key(previous).equals(key(item));
        if (previous != null && !sameKey) {
          checkEnd(previous);
        }
        check(sameKey ? previous : null, item);
        previous = item;
      }
      if (previous != null && findings.size() < MOST_FINDINGS) {
        checkEnd(previous);
      }
    }
  }

  /**
   * The images and the active rows. The checksum has covered rows that only the first load touched.
   */
  private Table<?> items() {
    Table<?> images = work.table(Part.IMAGES);
    Table<?> active = work.table(Part.ACTIVE);
    Dialect dialect = work.dialect();
    Condition relevant = DSL.noCondition();
    if (marks.firstLoad() != 0) {
      Table<?> logged = images.as("logged");
      relevant =
          Sql.isNotTrue(Sql.isSet(LogTables.FIRST.in(active)))
              .orExists(
                  DSL.selectOne().from(logged).where(Sql.sameKey(store.key(), logged, active)));
      if (FirstLoad.repeatsKey(work, active, DSL.noCondition())) {
        found("the active table holds a key twice");
      }
    }
    List<Field<Object>> last =
        LogReader.technical(
            work,
            Long.MAX_VALUE,
            dialect.literal(0, FieldType.INTEGER),
            dialect.literal(0L, FieldType.BIGINT),
            dialect.literal(ACTIVE_ROW, Technical.MODE.type()));
    return DSL.select(Sql.fields(Sql.concat(store.columns(), Technical.ALL), images))
        .select(LogTables.FIRST.in(images))
        .from(images)
        .where(LogTables.isImage(images))
        .unionAll(
            DSL.select(Sql.fields(store.columns(), active))
                .select(last)
                .select(LogTables.FIRST.in(active))
                .from(active)
                .where(relevant))
        .asTable("items");
  }

  private void check(@Nullable Item previous, Item item) {
    boolean followsBefore = previous != null && previous.mode().equals("X");
    if (followsBefore || item.mode().isEmpty()) {
      if (previous == null
          || !followsBefore
          || !item.mode().isEmpty()
          || previous.request() != item.request()
          || previous.packageNumber() != item.packageNumber()
          || previous.record() + 1 != item.record()) {
        found(item, "a before image and its after image are not a pair");
      }
    } else if (item.mode().equals("N")) {
      if (previous != null && !previous.mode().equals("R")) {
        found(item, "request " + item.request() + " logs as new a row that was there");
      }
    } else if (!Set.of("X", "R", ACTIVE_ROW).contains(item.mode())) {
      found(item, "request " + item.request() + " logs the unknown record mode " + item.mode());
    } else if (!continues(previous, item)) {
      found(
          item,
          item.mode().equals(ACTIVE_ROW)
              ? "the active row is not what the change log leads to"
              : "the before image of request " + item.request() + " is not the row that was there");
    }
  }

  /** Whether a row that an item says was there is the one that the log has led to. */
  private boolean continues(@Nullable Item previous, Item item) {
    if (previous == null) {
      return marks.purgedThrough() > 0 || (item.first() && marks.firstLoad() != 0);
    }
    return Set.of("N", "").contains(previous.mode()) && previous.row().equals(item.row());
  }

  private void checkEnd(Item last) {
    if (!last.mode().equals(ACTIVE_ROW) && !last.mode().equals("R")) {
      found(last, "the change log leads to a row that the active table lacks");
    }
  }

  private void checkTombstones(StoredField sequence) {
    List<Column> key = store.key();
    Table<?> log = work.table(Part.IMAGES).as("hidden");
    Table<?> later = work.table(Part.IMAGES).as("later");
    Table<?> deleted = work.table(Part.DELETED);
    Function<Table<?>, Condition> hidden =
        table -> Technical.MODE.in(table).eq(Sql.text(LogTables.HIDDEN_AFTER));
    Condition wrong =
        hidden
            .apply(log)
            .andNotExists(
                DSL.selectOne()
                    .from(later)
                    .where(
                        hidden.apply(later),
                        Sql.sameKey(key, later, log),
                        Technical.REQUEST.in(later).gt(Technical.REQUEST.in(log))))
            .and(
                work.dialect()
                    .differs(
                        sequence.column().in(log), sequence.column().in(deleted), sequence.type()));
    Table<?> active = work.table(Part.ACTIVE);
    long broken =
        work.session().count(log.leftJoin(deleted).on(Sql.sameKey(key, log, deleted)), wrong)
            + work.session()
                .count(
                    deleted.join(active).on(Sql.sameKey(key, deleted, active)), DSL.noCondition());
    if (marks.purgedThrough() == 0) {
      Select<?> logged =
          DSL.selectOne().from(log).where(hidden.apply(log), Sql.sameKey(key, log, deleted));
      broken += work.session().count(deleted, DSL.notExists(logged));
    }
    if (broken > 0) {
      found(
          "the sequence values of "
              + broken
              + " deleted keys are not what the change log leads to");
    }
  }

  private Item item(@Nullable Object[] columns) {
    String mode = Objects.toString(columns[fieldCount + 3], "?");
    List<@Nullable Object> row = Arrays.asList(Arrays.copyOf(columns, fieldCount));
    if (mode.equals("X") || mode.equals("R")) {
      for (int i = keySize; i < fieldCount; i++) {
        if (store.fields().get(i).definition().isFigure()) {
          row.set(i, negate(row.get(i)));
        }
      }
    }
    return new Item(
        row,
        number(columns[fieldCount]),
        (int) number(columns[fieldCount + 1]),
        number(columns[fieldCount + 2]),
        mode,
        columns[fieldCount + 4] != null);
  }

  private static long number(@Nullable Object value) {
    return value instanceof Number number ? number.longValue() : 0;
  }

  private static @Nullable Object negate(@Nullable Object figure) {
    if (figure instanceof Integer number) {
      return -number;
    }
    if (figure instanceof Long number) {
      return -number;
    }
    return figure instanceof BigDecimal number ? number.negate() : null;
  }

  private List<@Nullable Object> key(Item item) {
    return item.row().subList(0, keySize);
  }

  private void found(Item item, String what) {
    found(store.describeKey(item.row()) + ": " + what);
  }

  private void found(String what) {
    if (findings.size() < MOST_FINDINGS) {
      findings.add(what);
    }
  }
}
