package io.afterimage.internal.query;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.cube.AggregateTable;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.Clause;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A source with the tables that its levels need. Those are joined outwards, so no fact is dropped.
 */
final class Joins {
  private final Dialect dialect;
  private final Levels levels;
  private final Source source;
  private final Map<String, Field<Object>> keys = new HashMap<>();
  private final Map<String, Table<?>> masterData = new HashMap<>();
  private final Map<String, List<Field<Object>>> chains = new HashMap<>();
  private final List<Condition> filters = new ArrayList<>();
  private Table<?> from;
  private int joined;

  Joins(Levels levels, Source source) {
    this.dialect = levels.work().dialect();
    this.levels = levels;
    this.source = source;
    this.from = source.table();
  }

  /** A level's value for its {@link Level#key} column. */
  Field<Object> key(Level level) {
    Field<Object> key = keys.get(level.name());
    if (key == null) {
      key = join(level);
      keys.put(level.name(), key);
    }
    return key;
  }

  /** Whether a row meets all clauses. */
  Condition meets(List<Clause> clauses) {
    return DSL.and(
        clauses.stream()
            .map(
                clause ->
                    clause.toSql(
                        dialect, name -> levels.get(name).value(dialect, key(levels.get(name)))))
            .toList());
  }

  /** The keys of some levels and further values, for the rows that meet all clauses. */
  Table<?> select(List<Level> selected, Map<Column, Field<Object>> values, List<Clause> clauses) {
    List<Field<Object>> fields = new ArrayList<>();
    selected.forEach(level -> fields.add(key(level).as(level.key().name())));
    values.forEach((column, value) -> fields.add(value.as(column.name())));
    List<Condition> conditions = clauses.stream().map(clause -> meets(List.of(clause))).toList();
    return DSL.select(fields)
        .from(from)
        .where(
            Sql.concat(conditions, filters).stream()
                .map(
                    condition ->
                        joined == 0 || dialect.columnar().isPresent()
                            ? condition
                            : Sql.overOuterJoin(condition))
                .toList())
        .asTable("selected");
  }

  /** Joins a table under a new alias, and returns it. */
  Table<?> leftJoin(Table<?> table, Function<Table<?>, Condition> on) {
    Table<?> aliased = table.as("j" + joined++);
    from = from.leftJoin(aliased).on(on.apply(aliased));
    return aliased;
  }

  private Field<Object> join(Level level) {
    if (level.origin() instanceof Level.Period period) {
      return level
          .partOfField()
          .flatMap(part -> source.period(level.root(), part))
          .orElseGet(() -> period(period));
    } else if (level.origin() instanceof Level.Attribute attribute) {
      return attribute(attribute);
    } else if (level.origin() instanceof Level.Node node) {
      return node(node);
    }
    return source.value(this, ((Level.Own) level.origin()).field());
  }

  private Field<Object> period(Level.Period period) {
    Field<Object> time = key(period.date());
    return AggregateTable.period(
        dialect,
        period.part(),
        period.date().type().equals(FieldType.DATE) ? time : dialect.operators().dateOf(time));
  }

  private Field<Object> attribute(Level.Attribute attribute) {
    Field<Object> value = asKey(attribute.owner());
    StoredObject store = attribute.store();
    Table<?> rows =
        masterData.computeIfAbsent(
            attribute.owner().name() + " " + store.name(),
            any -> {
              Table<?> all = store.table(Part.ACTIVE);
              Table<?> valid =
                  store.key().size() == 1
                      ? all
                      : DSL.select(Sql.fields(store.columns(), all))
                          .from(all)
                          .where(attribute.valid().apply(all))
                          .asTable();
              return leftJoin(valid, table -> store.key().get(0).in(table).eq(value));
            });
    return attribute.field().column().in(rows);
  }

  private Field<Object> node(Level.Node node) {
    Level owner = node.owner();
    Field<Object> value =
        owner.type().isText() ? asKey(owner) : dialect.operators().toText(key(owner), owner.type());
    List<Field<Object>> chain =
        chains.computeIfAbsent(
            owner.name() + " " + node.hierarchy().name(),
            any -> node.hierarchy().chain(this, value));
    if (node.depth() == Level.Node.PATH) {
      return Hierarchy.path(dialect, chain);
    } else if (node.depth() != Level.Node.EVERY) {
      return Hierarchy.atDepth(chain, node.depth());
    }
    Table<?> steps = Series.of(chain.size()).asTable("j" + joined++);
    from = from.crossJoin(steps);
    Field<Object> step = Series.NUMBER.in(steps);
    Field<Object> above = Hierarchy.atStep(chain, step);
    filters.add(step.eq(Sql.number(0)).or(above.isNotNull()));
    return above;
  }

  /** Master data's keys are trimmed, while a store keeps free text as it was sent. */
  private Field<Object> asKey(Level level) {
    Operators operators = dialect.operators();
    return level.type().equals(FieldType.TEXT)
        ? operators.trimStart(operators.trimEnd(key(level)))
        : key(level);
  }
}
