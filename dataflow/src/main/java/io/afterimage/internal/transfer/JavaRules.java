package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.FieldType;
import io.afterimage.model.Rule;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Row;
import io.afterimage.store.RuleFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules that are written in Java. Only their inputs leave the engine, a package at a time,
 * and only a few packages are on the heap at once.
 */
final class JavaRules {
  private static final Column ROW = new Column("_row", FieldType.BIGINT);
  private static final int THREADS = Runtime.getRuntime().availableProcessors();
  private static final int MOST_RECORDS = 8_192;
  private static final int MOST_CHARACTERS = 4 << 20;

  private final Session session;
  private final Origin origin;
  private final StoredValues values;
  private final List<Call> calls = new ArrayList<>();
  private final List<Column> read;

  /** One rule, and where its inputs are among the columns that are read. */
  private record Call(
      StoredField field,
      String name,
      RuleFunction function,
      Row.Header header,
      List<Integer> inputs) {}

  JavaRules(Work work, Mapping mapping, List<Assignment> assignments, Functions functions) {
    this.session = work.session();
    this.origin = new Origin(mapping);
    this.values = new StoredValues(mapping.target().definition());
    this.read = Sql.concat(origin.columns(), List.of(ROW, Technical.MODE));
    for (Assignment assignment : assignments) {
      if (assignment.value() instanceof Derivation.Called called) {
        Rule.JavaFunction rule = called.function();
        List<Column> inputs =
            rule.inputs().stream().map(name -> mapping.source().field(name).column()).toList();
        inputs.stream()
            .distinct()
            .filter(input -> !read.contains(input))
            .toList()
            .forEach(read::add);
        calls.add(
            new Call(
                assignment.field(),
                rule.name(),
                functions.of(mapping, rule),
                new Row.Header(rule.inputs()),
                inputs.stream().map(read::indexOf).toList()));
      }
    }
  }

  /** The column of a function's results. */
  static Column result(StoredField field) {
    return new Column("_result_" + field.id(), field.type());
  }

  /** The records, each with the {@link #result} of every function. */
  Layer apply(Layer records) {
    if (calls.isEmpty()) {
      return records;
    }
    Layer numbered = records.numbered(ROW);
    Table<?> staged = session.scratch(numbered.columns());
    long count = session.insert(staged, numbered.columns(), numbered.query());
    session.indexScratch(staged, List.of(ROW));
    List<Column> results = calls.stream().map(call -> result(call.field())).toList();
    List<Column> written = Sql.concat(results, List.of(ROW));
    Table<?> table = session.scratch(written);
    callAll(staged, count, rows -> session.append(table, written, rows));
    session.indexScratch(table, List.of(ROW));
    return new Layer(staged, numbered.columns()).join(table, List.of(ROW), results);
  }

  /** This thread alone uses the session: it reads and writes while the others compute. */
  private void callAll(Table<?> staged, long count, Consumer<Rows> writing) {
    try (Workers workers = new Workers("afterimage-rule", THREADS)) {
      Deque<CompletableFuture<Rows>> running = new ArrayDeque<>();
      long done = 0;
      while (done < count || !running.isEmpty()) {
        if (done < count && running.size() <= THREADS) {
          List<@Nullable Object[]> inputs = readPackage(staged, done);
          done += inputs.size();
          running.add(
              CompletableFuture.supplyAsync(
                  () -> Rows.of(inputs.stream().map(this::call).toList()), workers));
        } else {
          writing.accept(Workers.resultOf(running.remove()));
        }
      }
    }
  }

  private List<@Nullable Object[]> readPackage(Table<?> staged, long after) {
    Select<?> query =
        DSL.select(Sql.fields(read, staged))
            .from(staged)
            .where(ROW.in(staged).between(Sql.number(after + 1), Sql.number(after + MOST_RECORDS)))
            .orderBy(ROW.in(staged));
    List<@Nullable Object[]> rows = new ArrayList<>();
    long characters = 0;
    try (Cursor cursor = session.cursor(query, read.stream().map(Column::type).toList())) {
      for (@Nullable Object[] row = cursor.next();
          row != null && characters < MOST_CHARACTERS;
          row = cursor.next()) {
        rows.add(row);
        for (Object value : row) {
          characters += value instanceof String text ? text.length() : 1;
        }
      }
    }
    return rows;
  }

  private @Nullable Object[] call(@Nullable Object[] record) {
    int row = origin.columns().size();
    boolean deletes = RecordMode.DELETE.code().equals(record[row + 1]);
    @Nullable Object[] results = new Object[calls.size() + 1];
    results[calls.size()] = record[row];
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      if (!deletes || values.required().contains(call.field().definition())) {
        results[i] =
            values.stored(
                call.field().name(),
                call(call, record),
                () -> origin.of(Arrays.asList(record)),
                origin.outcome());
      }
    }
    return results;
  }

  private @Nullable Object call(Call call, @Nullable Object[] record) {
    @Nullable Object[] inputs = new Object[call.inputs().size()];
    Arrays.setAll(inputs, i -> record[call.inputs().get(i)]);
    try {
      return call.function().apply(call.header().row(inputs));
    } catch (RuntimeException failure) {
      throw new RefusedException(
          ErrorCode.BAD_RECORD,
          origin.of(Arrays.asList(record))
              + ", field "
              + call.field().name()
              + ": the function "
              + call.name()
              + " threw "
              + failure
              + ".\n"
              + origin.outcome()
              + " Correct the record or the function.",
          failure);
    }
  }
}
