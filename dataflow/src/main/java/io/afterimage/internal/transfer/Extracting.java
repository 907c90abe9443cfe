package io.afterimage.internal.transfer;

import static io.afterimage.internal.transfer.StepPass.ROW;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.engine.Appender;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.extraction.Extractor;
import io.afterimage.internal.extraction.TooCostly;
import io.afterimage.model.Extraction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each image by one for each entity in its text. The same text always gives the same
 * entities, so a before image takes back exactly those that its row brought.
 */
record Extracting(StepPass run, Extraction step) {
  Layer records() {
    Layer changes = run.changes();
    Column text = changes.named(run.rule().input().field(step.field()).column());
    Layer texts =
        run.stage(changes.select(changes.columns(), Map.of(), changes.get(text).isNotNull()));
    List<StoredField> found = run.wanted().stream().filter(run.rule()::adds).toList();
    int[] positions =
        found.stream().mapToInt(field -> Extraction.FIELDS.indexOf(field.definition())).toArray();
    List<Column> columns = Sql.concat(StoredField.columns(found), List.of(ROW));
    Table<?> table = run.session().scratch(columns);
    Appender entities = new Appender(run.session(), table, columns);
    Extractor extractor = new Extractor(step);
    run.compute(
        texts,
        Sql.concat(List.of(text), run.rule().input().key()),
        row -> entitiesOf(row, extractor, positions),
        all -> all.forEach(entities::add));
    entities.flush();
    run.session().analyze(table);
    return new Layer(table, columns).join(texts.table(), List.of(ROW), changes.columns());
  }

  /**
   * Each entity as its values at some positions, and then the row's number.
   *
   * @param row its number, its text and its key
   */
  private List<@Nullable Object[]> entitiesOf(
      @Nullable Object[] row, Extractor extractor, int[] positions) {
    List<@Nullable Object[]> all = new ArrayList<>();
    try {
      extractor.extract(
          (String) Objects.requireNonNull(row[1]),
          entity -> {
            @Nullable Object[] values = new Object[positions.length + 1];
            Arrays.setAll(values, i -> i < positions.length ? entity[positions[i]] : row[0]);
            all.add(values);
          });
    } catch (TooCostly stopped) {
      throw run.refusal(
          Arrays.asList(row).subList(2, row.length),
          String.valueOf(stopped.getMessage()),
          "Bound its * or +, as in .{0,20}, so that it cannot read on far beyond a match");
    }
    return all;
  }
}
