package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.LogReader;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.mapping.StepRule;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.Table;

/**
 * What a transfer reads of its source's change log, by some of its rules.
 *
 * @param since the position before it, or {@link #START} if it is all rows
 * @param through the position at its end
 * @param images gives them with only the fields that are asked for
 */
record Delta(
    Work source,
    Mapping mapping,
    List<Assignment> assignments,
    long since,
    long through,
    Function<List<StoredField>, Table<?>> images) {
  private static final long START = -1;

  /** All rows of the source as they were at a position. */
  static Delta rowsAt(Work target, Mapping mapping, List<Assignment> assignments, long position) {
    Work source = target.on(mapping.beforeStep().source());
    return new Delta(
        source,
        mapping,
        assignments,
        START,
        position,
        fields ->
            LogReader.rowsAsDelta(source, source.requests().lastLoggedThrough(position), fields));
  }

  /** The net change of some requests of the source. */
  static Delta of(Work source, Mapping mapping, List<Entry> requests) {
    return new Delta(
        source,
        mapping,
        mapping.assignments(),
        requests.get(0).position() - 1,
        requests.get(requests.size() - 1).position(),
        fields -> LogReader.delta(source, requests, fields));
  }

  /** Whether it is all rows of the source. */
  boolean isWhole() {
    return since == START;
  }

  /** All rows of the source, as they were before it or as they are after it. */
  Delta allRows(boolean before) {
    return rowsAt(source, mapping, assignments, before ? since : through);
  }

  /** The target's records: a before image for each row to take back, a new one for each to add. */
  Layer records(Functions functions) {
    List<StoredField> fields = Transformation.reads(mapping, assignments);
    StepRule step = mapping.step();
    Layer passed = step == null ? passed(fields) : new StepPass(this, step, fields).records();
    return Transformation.of(source, mapping, assignments, functions, passed, List.of());
  }

  /** Puts the rows that it adds to the transfer's checks, and refuses the first that fails. */
  List<PassRates.Count> check() {
    if (mapping.checks().isEmpty()) {
      return List.of();
    }
    Mapping checked = mapping.beforeStep();
    Layer passed = passed(Checks.reads(checked, Transformation.reads(checked, List.of())));
    return new Checks(
            source.session(),
            checked,
            passed,
            rows -> Technical.hasMode(rows.table(), RecordMode.NEW))
        .demand();
  }

  /** The images, cleansed, that pass the filter. */
  Layer passed(List<StoredField> fields) {
    Layer all =
        Cleanser.apply(
            source.session(),
            mapping,
            new Layer(
                images.apply(fields),
                Sql.concat(StoredField.columns(fields), List.of(Technical.MODE))));
    return mapping.filter() == null
        ? all
        : all.select(
            all.columns(), Map.of(), Transformation.passes(source.dialect(), mapping, all));
  }
}
