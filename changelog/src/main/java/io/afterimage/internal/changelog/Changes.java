package io.afterimage.internal.changelog;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.AnyOf;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.store.Counts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a request changes, each with its row before and after. Activation, deletion and
 * rollback differ only in how they fill this.
 */
public final class Changes {
  static final Column HAD = new Column("_had", FieldType.INTEGER);
  static final Column HAS = new Column("_has", FieldType.INTEGER);

  private final Work work;
  private final StoredObject store;
  private final State base;
  private final List<Column> columns = new ArrayList<>();
  private final Table<?> table;
  private @Nullable Tally tally;

  /** How many keys there are of each kind; a hidden one changes only its deletion's value. */
  record Tally(long added, long changed, long deleted, long hidden) {}

  /** Starts with no change to these rows. */
  public Changes(Work work, State base) {
    this.work = work;
    this.store = work.store();
    this.base = base;
    columns.addAll(store.key());
    columns.addAll(List.of(HAD, HAS, LogTables.FIRST));
    store.values().forEach(field -> columns.addAll(List.of(before(field), after(field))));
    this.table = work.session().scratch(columns);
  }

  /**
   * Adds those of some keys whose row differs from the base's.
   *
   * @param from tables that hold {@code keys} and {@code old}, a lookup in the base
   * @param sums fields that are NULL in {@code next} only where their result does not fit
   */
  public void add(
      Table<?> from, Table<?> keys, State.Lookup old, Side next, List<StoredField> sums) {
    Table<?> both =
        DSL.select(values(keys, old.rows(), old.side(), next)).from(from).asTable("both_sides");
    Condition has = Sql.isSet(HAS.in(both));
    List<Condition> reasons = new ArrayList<>(List.of(HAD.in(both).ne(HAS.in(both))));
    for (StoredField field : store.values()) {
      Condition differs =
          differs(field, both)
              .or(sums.contains(field) ? after(field).in(both).isNull() : DSL.noCondition());
      reasons.add(field.name().equals(store.definition().sequence()) ? differs : has.and(differs));
    }
    work.session()
        .insert(
            table, columns, AnyOf.select(work.dialect(), Sql.fields(columns, both), both, reasons));
  }

  /** Deletes the base's rows that meet a condition, each at its stored sequence value. */
  public long addDeletions(Function<Table<?>, Condition> condition) {
    Table<?> row = base.rows().as("doomed");
    Function<StoredField, Field<Object>> stored = field -> field.column().in(row);
    List<Field<Object>> values =
        values(
            row,
            row,
            new Side(DSL.trueCondition(), stored),
            new Side(DSL.falseCondition(), stored));
    return work.session()
        .insert(table, columns, DSL.select(values).from(row).where(condition.apply(row)));
  }

  /** Adds what turns the base into other rows, for the keys in a table. */
  public void addDifferences(Table<?> scope, State other) {
    Table<?> keys = scope.as("scope");
    State.Lookup next = other.lookUp(keys, keys, "next_row");
    State.Lookup old = base.lookUp(next.from(), keys, "old_row");
    add(old.from(), keys, old, next.side(), List.of());
  }

  /** What the changes amount to, if so many keys were touched. Nothing can be added after this. */
  public Counts counts(long touchedKeys, long stale) {
    Tally all = tally();
    return new Counts(
        all.added(),
        all.changed(),
        all.deleted(),
        touchedKeys - all.added() - all.changed() - all.deleted(),
        stale);
  }

  /** The first key with a sum that does not fit: the key's values, and then those of the sums. */
  public Optional<List<@Nullable Object>> firstMisfit(List<StoredField> sums) {
    if (sums.isEmpty()) {
      return Optional.empty();
    }
    List<Column> wanted = Sql.concat(store.key(), sums.stream().map(Changes::after).toList());
    Table<?> misfits =
        AnyOf.select(
                work.dialect(),
                Sql.fields(wanted, table),
                table,
                sums.stream()
                    .map(sum -> Sql.isSet(HAS.in(table)).and(after(sum).in(table).isNull()))
                    .toList())
            .asTable("misfits");
    return work.session()
        .first(
            DSL.select(Sql.fields(wanted, misfits))
                .from(misfits)
                .orderBy(work.dialect().sortKeys(store.key(), misfits)),
            wanted.stream().map(Column::type).toList());
  }

  /** Sets the base's rows to what they are after the changes. */
  public void apply() {
    Tally all = tally();
    if (all.changed() + all.deleted() > 0) {
      delete(base.rows(), Sql.isSet(HAD.in(table)));
    }
    if (all.added() + all.changed() > 0) {
      insertAfter(base.rows(), store.fields(), Sql.isSet(HAS.in(table)));
    }
    Table<?> tombstones = base.tombstones();
    if (tombstones != null) {
      delete(tombstones, HAD.in(table).eq(Sql.number(0)));
      insertAfter(
          tombstones,
          LogTables.tombstoneFields(store),
          tombstone(HAS, after(store.sequence().orElseThrow())).isNotNull());
    }
  }

  Table<?> table() {
    return table;
  }

  Tally tally() {
    if (tally == null) {
      work.session().indexScratch(table, store.key());
      List<Field<Object>> counts =
          Stream.of(kind(0, 1), kind(1, 1), kind(1, 0), kind(0, 0))
              .map(
                  kind ->
                      work.dialect()
                          .cast(DSL.count(DSL.when(kind, Sql.number(1))), FieldType.BIGINT))
              .toList();
      long[] n =
          work
              .session()
              .first(
                  DSL.select(counts).from(table),
                  Collections.nCopies(counts.size(), FieldType.BIGINT))
              .orElseThrow()
              .stream()
              .mapToLong(count -> (Long) Objects.requireNonNull(count))
              .toArray();
      tally = new Tally(n[0], n[1], n[2], n[3]);
    }
    return tally;
  }

  /** A deletion's sequence value on one side; NULL if there is a row, or no deletion is known. */
  Field<Object> tombstone(Column present, Column sequence) {
    return DSL.when(present.in(table).eq(Sql.number(0)), sequence.in(table));
  }

  static Column before(StoredField field) {
    return field.definition().isKey()
        ? field.column()
        : new Column("_before" + field.id(), field.type());
  }

  static Column after(StoredField field) {
    return field.definition().isKey()
        ? field.column()
        : new Column("_after" + field.id(), field.type());
  }

  private List<Field<Object>> values(Table<?> keys, Table<?> oldRow, Side old, Side next) {
    List<Field<Object>> values = new ArrayList<>(Sql.fields(store.key(), keys));
    Field<Object> first =
        base.isActive()
            ? LogTables.FIRST.in(oldRow)
            : work.dialect().literal(null, FieldType.INTEGER);
    values.addAll(List.of(Sql.flag(old.present()), Sql.flag(next.present()), first));
    store.values().forEach(field -> values.addAll(List.of(old.value(field), next.value(field))));
    return IntStream.range(0, values.size())
        .mapToObj(i -> values.get(i).as(columns.get(i).name()))
        .toList();
  }

  private Condition differs(StoredField field, Table<?> both) {
    return work.dialect().differs(before(field).in(both), after(field).in(both), field.type());
  }

  private Condition kind(int had, int has) {
    return HAD.in(table).eq(Sql.number(had)).and(HAS.in(table).eq(Sql.number(has)));
  }

  private void delete(Table<?> target, Condition condition) {
    work.session().change(work.dialect().deleteMatching(target, table, store.key(), condition));
  }

  private void insertAfter(Table<?> target, List<StoredField> fields, Condition condition) {
    work.session()
        .insert(
            target,
            StoredField.columns(fields),
            DSL.select(fields.stream().map(field -> after(field).in(table)).toList())
                .from(table)
                .where(condition));
  }
}
