package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.ImageNumbers;
import io.afterimage.model.FieldType;
import io.afterimage.store.RecordMode;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The one way in which a standard store changes: log the images, then apply them. */
public final class ChangeLog {
  private static final Column NUMBER = new Column("_number", FieldType.BIGINT);

  private final Work work;
  private final StoredObject store;
  private final Field<Object> request;
  private final Changes changes;
  private final Table<?> changed;
  private final Table<?> numbers;

  private ChangeLog(Work work, long request, Changes changes) {
    this.work = work;
    this.store = work.store();
    this.request = Sql.number(request);
    this.changes = changes;
    this.changed = changes.table();
    // Sorting the keys alone and joining back is many times cheaper than sorting whole rows.
    List<Column> columns = Sql.concat(store.key(), List.of(NUMBER));
    this.numbers =
        work.session()
            .stage(
                "numbers",
                columns,
                work.dialect().numberKeys(changed, store.key(), NUMBER),
                store.key());
  }

  /** Appends the images of changes to the active table under a request, and applies them. */
  public static void record(Work work, long request, Changes changes) {
    Changes.Tally tally = changes.tally();
    if (tally.added() + tally.changed() + tally.deleted() + tally.hidden() == 0) {
      return;
    }
    ChangeLog log = new ChangeLog(work, request, changes);
    if (tally.changed() + tally.deleted() > 0) {
      log.appendBeforeImages();
    }
    if (tally.added() + tally.changed() > 0) {
      log.appendAfterImages();
    }
    work.store().sequence().ifPresent(log::appendHiddenState);
    changes.apply();
  }

  /** Drops the log up to and including a request. */
  public static void purgeThrough(Work work, long request) {
    Table<?> images = work.table(Part.IMAGES);
    work.session()
        .change(DSL.deleteFrom(images).where(Technical.REQUEST.in(images).le(Sql.number(request))));
    LogMarks marks = LogMarks.of(work);
    if (marks.firstLoad() > request) {
      new LogMarks(request, marks.firstLoad(), marks.firstChecksum()).save(work);
    } else {
      new LogMarks(request, 0, null).save(work);
      // Only if it changes: a view that is dropped loses its grants, and others may build on it.
      if (marks.firstLoad() != 0) {
        LogTables.renewView(work);
      }
    }
  }

  private void appendBeforeImages() {
    Field<Object> mode =
        DSL.when(Sql.isSet(Changes.HAS.in(changed)), code(RecordMode.BEFORE))
            .otherwise(code(RecordMode.REVERSE));
    List<Field<Object>> values =
        store.fields().stream()
            .map(field -> LogTables.negated(field, Changes.before(field).in(changed)))
            .toList();
    append(
        Sql.concat(store.columns(), List.of(LogTables.FIRST)),
        Sql.concat(values, List.of(LogTables.FIRST.in(changed))),
        List.of(request, packageOf(), ImageNumbers.recordOf(NUMBER.in(numbers)), mode),
        Sql.isSet(Changes.HAD.in(changed)));
  }

  private void appendAfterImages() {
    Field<Object> had = Changes.HAD.in(changed);
    Field<Object> mode =
        DSL.when(Sql.isSet(had), code(RecordMode.AFTER)).otherwise(code(RecordMode.NEW));
    append(
        store.columns(),
        store.fields().stream().map(field -> Changes.after(field).in(changed)).toList(),
        List.of(request, packageOf(), ImageNumbers.recordOf(NUMBER.in(numbers)).plus(had), mode),
        Sql.isSet(Changes.HAS.in(changed)));
  }

  private void appendHiddenState(StoredField sequence) {
    Field<Object> before = changes.tombstone(Changes.HAD, Changes.before(sequence));
    Field<Object> after = changes.tombstone(Changes.HAS, Changes.after(sequence));
    Condition differs = work.dialect().differs(before, after, sequence.type());
    List<Column> columns = StoredField.columns(LogTables.tombstoneFields(store));
    List<Field<Object>> key = Sql.fields(store.key(), changed);
    Field<Object> second = NUMBER.in(numbers).times(DSL.inline(2));
    append(
        columns,
        Sql.concat(key, List.of(before)),
        List.of(
            request, Sql.number(0), second.minus(Sql.number(1)), Sql.text(LogTables.HIDDEN_BEFORE)),
        differs);
    append(
        columns,
        Sql.concat(key, List.of(after)),
        List.of(request, Sql.number(0), second, Sql.text(LogTables.HIDDEN_AFTER)),
        differs);
  }

  private void append(
      List<Column> columns,
      List<Field<Object>> values,
      List<Field<Object>> technical,
      Condition condition) {
    work.session()
        .insert(
            work.table(Part.IMAGES),
            Sql.concat(columns, Technical.ALL),
            DSL.select(Sql.concat(values, technical))
                .from(changed.join(numbers).on(Sql.sameKey(store.key(), changed, numbers)))
                .where(condition));
  }

  private Field<Object> packageOf() {
    return ImageNumbers.packageOf(work.dialect(), NUMBER.in(numbers));
  }

  private Field<Object> code(RecordMode mode) {
    return work.dialect().literal(mode.code(), Technical.MODE.type());
  }
}
