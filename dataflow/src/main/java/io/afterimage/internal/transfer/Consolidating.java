package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.matching.Survival;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Limits;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Works out the best row of each group that a delta touches, twice: from its rows before the delta,
 * to take that back, and from those after it.
 */
final class Consolidating {
  private final StepPass run;
  private final Consolidation step;
  private final Session session;
  private final List<Column> by;
  private final List<Column> key;

  Consolidating(StepPass run, Consolidation step) {
    this.run = run;
    this.step = step;
    this.session = run.session();
    this.by = run.rule().output().key();
    this.key = run.rule().input().key();
  }

  Layer records() {
    Layer changes = run.changes();
    refuseUngrouped(changes);
    List<Column> group = Sql.concat(List.of(Technical.MODE), by);
    Layer rows =
        run.stage(run.delta().isWhole() ? changes : touched(changes), Sql.concat(group, key));
    List<StoredField> kept =
        run.wanted().stream()
            .filter(field -> !field.definition().isKey() && !run.rule().adds(field))
            .toList();
    List<Column> columns = new ArrayList<>(group);
    kept.forEach(field -> columns.add(rows.named(field.column())));
    columns.add(run.rule().output().field(Consolidation.SIZE).column());
    Table<?> table = session.scratch(columns);
    fold(rows, group.size(), kept, new Appender(session, table, columns));
    return new Layer(table, columns);
  }

  /** The rows of the groups that the changes name: as they were, and as they are. */
  private Layer touched(Layer changes) {
    Table<?> groups = session.scratch(by);
    session.insert(
        groups, by, DSL.selectDistinct(Sql.fields(by, changes.table())).from(changes.table()));
    session.indexScratch(groups, by);
    Function<Layer, Layer> narrowed = rows -> rows.join(groups, by, List.of());
    return narrowed
        .apply(run.as(RecordMode.BEFORE, run.rows(true)))
        .unionAll(narrowed.apply(run.rows(false)));
  }

  /**
   * Writes one row for each run of rows that agree in their first columns.
   *
   * @param width how many columns those are
   */
  private void fold(Layer rows, int width, List<StoredField> kept, Appender best) {
    // A row that is read starts with its number.
    List<String> names =
        Sql.concat(List.of(""), rows.columns().stream().map(Column::name).toList());
    Function<String, Integer> position =
        name -> names.indexOf(run.rule().input().field(name).column().name());
    int[] values = kept.stream().map(StoredField::name).mapToInt(position::apply).toArray();
    int[] ages =
        kept.stream()
            .map(field -> step.survivor(field.name()).by())
            .mapToInt(name -> name == null ? 0 : position.apply(name))
            .toArray();
    Group group = null;
    for (@Nullable Object[] row : run.read(rows, rows.columns())) {
      if (group == null || !Arrays.equals(group.first, 1, width + 1, row, 1, width + 1)) {
        if (group != null) {
          best.add(group.result(width));
        }
        group = new Group(row, kept);
      }
      group.size++;
      for (int i = 0; i < values.length; i++) {
        Survival survival = group.survivals.get(i);
        survival.offer(row[values[i]], row[ages[i]]);
        if (survival.heldValues() > Limits.COUNTED_VALUES) {
          throw run.refusal(
              key.stream().map(column -> row[names.indexOf(column.name())]).toList(),
              "its group has more than %s values of %s, which is the limit for most_frequent"
                  .formatted(Limits.COUNTED_VALUES, kept.get(i).name()),
              "Choose another rule, or smaller groups");
        }
      }
    }
    if (group != null) {
      best.add(group.result(width));
    }
    best.flush();
  }

  private void refuseUngrouped(Layer changes) {
    for (StoredField field : run.rule().output().keyFields()) {
      run.firstKey(changes, changes.get(field.column()).isNull())
          .ifPresent(
              row -> {
                throw run.refusal(
                    row,
                    field.name() + " is empty, so the row is in no group",
                    "Fill it in, or filter such rows out");
              });
    }
  }

  private final class Group {
    private final @Nullable Object[] first;
    private final List<Survival> survivals;
    private long size;

    Group(@Nullable Object[] first, List<StoredField> kept) {
      this.first = first;
      this.survivals =
          kept.stream().map(field -> new Survival(step.survivor(field.name()).pick())).toList();
    }

    @Nullable Object[] result(int width) {
      List<@Nullable Object> values = new ArrayList<>(Arrays.asList(first).subList(1, width + 1));
      survivals.forEach(survival -> values.add(survival.result()));
      values.add(size);
      return values.toArray();
    }
  }
}
