package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.internal.source.TextValues.Reading;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Rule;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Row;
import io.afterimage.store.RuleFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules that are written in Java. Only their inputs leave the engine, a package at a time,
 * and only a few packages are on the heap at once.
 */
final class JavaRules {
  private static final Column ROW = new Column("_row", FieldType.BIGINT);

  private final Session session;
  private final Origin origin;
  private final StoredValues values;
  private final List<Call> calls = new ArrayList<>();
  private final boolean lenient;
  private final List<Column> read;

  /** One rule, and where its inputs are among the columns that are read. */
  private record Call(
      StoredField field,
      String name,
      RuleFunction function,
      Row.Header header,
      List<Integer> inputs) {}

  /** With {@code lenient}, a call that fails refuses nothing, and leaves its {@link #failure}. */
  JavaRules(
      Work work,
      Mapping mapping,
      List<Assignment> assignments,
      Functions functions,
      boolean lenient) {
    this.lenient = lenient;
    this.session = work.session();
    this.origin = new Origin(mapping);
    this.values = new StoredValues(mapping.target().definition());
    this.read = Sql.concat(List.of(Technical.MODE), lenient ? List.of() : origin.columns());
    for (Assignment assignment : assignments) {
      if (assignment.value() instanceof Derivation.Called called) {
        Rule.JavaFunction rule = called.function();
        List<Column> inputs =
            rule.inputs().stream()
                .map(name -> Layer.roomFor(mapping.source().field(name).column()))
                .toList();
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
                inputs.stream().map(input -> read.indexOf(input) + 1).toList()));
      }
    }
  }

  /** The column of a function's results. */
  static Column result(StoredField field) {
    return new Column("_result_" + field.id(), field.type());
  }

  /** The column that says why a function has no result. */
  static Column failure(StoredField field) {
    return new Column("_failure_" + field.id(), FieldType.TEXT);
  }

  /** The records, each with the {@link #result} of every function. */
  Layer apply(Layer records) {
    if (calls.isEmpty()) {
      return records;
    }
    Layer numbered = records.numbered(ROW);
    Table<?> staged = session.scratch(numbered.columns());
    session.insert(staged, numbered.columns(), numbered.query());
    session.indexScratch(staged, List.of(ROW));
    List<Column> results =
        Sql.concat(
            calls.stream().map(call -> result(call.field())).toList(),
            lenient ? calls.stream().map(call -> failure(call.field())).toList() : List.of());
    List<Column> written = Sql.concat(results, List.of(ROW));
    Table<?> table = session.scratch(written);
    Appender appender = new Appender(session, table, written);
    Workers.inOrder(
        "afterimage-rule", Pages.of(session, staged, ROW, read), this::call, appender::add);
    appender.flush();
    session.indexScratch(table, List.of(ROW));
    return new Layer(staged, numbered.columns()).join(table, List.of(ROW), results);
  }

  private @Nullable Object[] call(@Nullable Object[] record) {
    boolean deletes = RecordMode.DELETE.code().equals(record[1]);
    @Nullable Object[] results = new Object[calls.size() * (lenient ? 2 : 1) + 1];
    results[results.length - 1] = record[0];
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      if (!deletes || values.required().contains(call.field().definition())) {
        Reading result = call(call, record);
        results[i] = result.value();
        Fault fault = result.fault();
        if (fault != null) {
          refuseUnlessLenient(record, ErrorCode.RESULT_DOES_NOT_FIT, fault, null);
          results[calls.size() + i] = KeptCells.storable(fault.cause(), Limits.VALUE_CHARACTERS);
        }
      }
    }
    return results;
  }

  private Reading call(Call call, @Nullable Object[] record) {
    @Nullable Object[] inputs = new Object[call.inputs().size()];
    Arrays.setAll(inputs, i -> record[call.inputs().get(i)]);
    Object result;
    try {
      result = call.function().apply(call.header().row(inputs));
    } catch (RuntimeException failure) {
      Fault fault =
          new Fault(
              call.field().name(),
              "the function " + call.name() + " threw " + failure,
              "Correct the record or the function");
      refuseUnlessLenient(record, ErrorCode.BAD_RECORD, fault, failure);
      return new Reading(null, fault);
    }
    return values.read(call.field().name(), result);
  }

  private void refuseUnlessLenient(
      @Nullable Object[] record, ErrorCode code, Fault fault, @Nullable Throwable cause) {
    if (!lenient) {
      throw origin.refusal(
          code, origin.place(Arrays.asList(record).subList(2, record.length)), fault, cause);
    }
  }
}
