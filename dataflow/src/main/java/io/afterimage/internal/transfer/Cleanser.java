package io.afterimage.internal.transfer;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.FieldCleansing;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.Cleansing;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A transfer's cleansing as SQL: one layer for all first steps, one for all second, and so on. */
final class Cleanser {
  private static final Column MAPPED = new Column("_mapped", FieldType.INTEGER);

  private final Session session;
  private final Dialect dialect;

  private Cleanser(Session session) {
    this.session = session;
    this.dialect = session.dialect();
  }

  /** The records, with cleansed values in the place of those that they have of the source. */
  static Layer apply(Session session, Mapping mapping, Layer records) {
    Cleanser cleanser = new Cleanser(session);
    List<FieldCleansing> fields =
        mapping.cleansing().stream().filter(one -> records.has(one.field().column())).toList();
    Layer layer = records;
    int rounds = fields.stream().mapToInt(one -> one.steps().size()).max().orElse(0);
    for (int round = 0; round < rounds; round++) {
      Map<Column, Field<Object>> values = new LinkedHashMap<>();
      for (FieldCleansing one : fields) {
        if (round < one.steps().size()) {
          Column column = new Column(one.field().column().name(), one.cleansed().type());
          values.put(column, cleanser.step(one, one.steps().get(round), layer.get(column)));
        }
      }
      layer = layer.with(values).apart(cleanser.dialect);
    }
    return layer;
  }

  private Field<Object> step(FieldCleansing field, Cleansing step, Field<Object> value) {
    FieldType type = field.cleansed().type();
    Operators operators = dialect.operators();
    if (step instanceof Cleansing.Default fallback) {
      return DSL.coalesce(value, dialect.literal(field.value(fallback.value()), type));
    }
    if (step instanceof Cleansing.ValueMap map) {
      return mapped(field.byValue(map), type, value);
    }
    if (!type.isText()) {
      return value;
    }
    if (step instanceof Cleansing.Replace replace) {
      return operators.replace(value, Sql.text(replace.text()), Sql.text(replace.with()));
    }
    return step == Cleansing.Simple.TRIM
        ? operators.strip(value, FieldCleansing.BLANKS)
        : operators.changeCase(value, LetterCase.valueOf(((Cleansing.Simple) step).name()));
  }

  /** A table, as a CASE of many branches is slow, and more than Derby compiles. */
  private Field<Object> mapped(
      Map<Object, @Nullable Object> values, FieldType type, Field<Object> value) {
    if (values.isEmpty()) {
      return value;
    }
    Column from = new Column("_from", type);
    Column to = new Column("_to", type);
    Table<?> map = session.scratch(List.of(from, to, MAPPED));
    List<@Nullable Object[]> rows = new ArrayList<>();
    values.forEach((old, next) -> rows.add(new @Nullable Object[] {old, next, 1}));
    session.append(map, List.of(from, to, MAPPED), Rows.of(rows));
    session.createIndex(map, map.getName() + "_from", List.of(from), false);
    session.analyze(map);
    Function<Column, Field<Object>> found =
        column ->
            DSL.field(
                DSL.select(column.in(map))
                    .from(map)
                    .where(from.in(map).eq(value))
                    .andNot(dialect.differs(from.in(map), value, type)));
    return values.containsValue(null)
        ? DSL.when(found.apply(MAPPED).isNull(), value).otherwise(found.apply(to))
        : DSL.coalesce(found.apply(to), value);
  }
}
