package io.afterimage.internal.transfer;

import com.google.common.collect.Iterators;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.store.HeldRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The records that are held back, by {@link Packages#NUMBER}, and why: a scratch table. */
final class Verdicts {
  static final Column STATE = new Column("_state", FieldType.TEXT);
  static final Column CAUSE = new Column("_cause", FieldType.TEXT);
  static final List<Column> WORDS = List.of(STATE, CAUSE);

  private static final List<Column> COLUMNS = Sql.concat(List.of(Packages.NUMBER), WORDS);

  static final String WAITS = "another record of its key is held";

  private static final int DEFECTS_AT_ONCE = 32;

  private final Session session;
  private final Table<?> table;
  private long count;

  /** One row. */
  record Verdict(long number, HeldRecord.State state, String cause) {
    static Verdict of(@Nullable Object[] row) {
      return new Verdict(
          Pages.numberOf(row),
          HeldRecord.State.valueOf(String.valueOf(row[1])),
          String.valueOf(row[2]));
    }
  }

  Verdicts(Session session) {
    this.session = session;
    this.table = session.scratch(COLUMNS);
  }

  Table<?> table() {
    return table;
  }

  long count() {
    return count;
  }

  /** All of them, in order. The session is free between two. */
  Iterator<Verdict> iterator() {
    return Iterators.transform(Pages.of(session, table, Packages.NUMBER, WORDS), Verdict::of);
  }

  /** Whether a record is held back. */
  Condition holds(Layer records) {
    return DSL.exists(
        DSL.selectOne()
            .from(table)
            .where(Packages.NUMBER.in(table).eq(records.get(Packages.NUMBER))));
  }

  /** Adds staged records, each with the cause of its first defect. */
  void addBad(Layer bad, List<Defect> defects) {
    List<Field<Object>> values = new ArrayList<>();
    List<FieldType> types = new ArrayList<>();
    // Derby compiles only so many alternatives into one expression.
    for (int from = 0; from < defects.size(); from += DEFECTS_AT_ONCE) {
      var first = DSL.when(defects.get(from).condition(), Sql.number(from));
      for (int i = from + 1; i < Math.min(from + DEFECTS_AT_ONCE, defects.size()); i++) {
        first = first.when(defects.get(i).condition(), Sql.number(i));
      }
      values.add(session.dialect().cast(first, FieldType.INTEGER));
      types.add(FieldType.INTEGER);
    }
    int groups = values.size();
    List<Column> evidence = defects.stream().map(Defect::evidence).distinct().toList();
    values.addAll(Sql.fields(evidence, bad.table()));
    evidence.forEach(column -> types.add(Layer.roomFor(column).type()));
    Appender appender = new Appender(session, table, COLUMNS);
    Pages.of(session, bad.table(), Packages.NUMBER, values, types)
        .forEachRemaining(
            row -> {
              Defect defect =
                  defects.get(
                      (Integer)
                          Arrays.stream(row, 1, 1 + groups)
                              .filter(Objects::nonNull)
                              .findFirst()
                              .orElseThrow());
              String cause =
                  Origin.words(
                      defect.cause().apply(row[1 + groups + evidence.indexOf(defect.evidence())]));
              appender.add(row[0], HeldRecord.State.BAD.name(), HeldRecords.forPeople(cause));
              count++;
            });
    appender.flush();
  }

  /** Adds the records that meet a condition, and are good themselves. */
  void addWaiting(Layer records, Condition condition) {
    Select<?> waiting =
        DSL.select(
                records.get(Packages.NUMBER),
                Sql.text(HeldRecord.State.WAITING.name()),
                Sql.text(WAITS))
            .from(records.table())
            .where(condition);
    count += session.insert(table, COLUMNS, waiting);
  }

  /** Readies the table for reading. */
  void finish() {
    session.indexScratch(table, List.of(Packages.NUMBER));
  }
}
