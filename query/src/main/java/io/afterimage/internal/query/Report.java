package io.afterimage.internal.query;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.cube.Star;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.Clause;
import io.afterimage.internal.formula.Formula;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import io.afterimage.store.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** A question with every name looked up and checked: what is summed, and what the result shows. */
final class Report {
  private final Levels levels;
  private final Question question;
  private final StoredObject object;
  private final List<Level> by;
  private final Map<String, Measure> measures = new LinkedHashMap<>();
  private final Map<String, Calculated> calculated = new LinkedHashMap<>();
  private final List<String> figures;
  private final List<Clause> where;
  private final List<RowCondition> having;
  private final Optional<Exchange> exchange;
  private final List<Level> units;

  /** A formula over the sums, and its column within the statement. */
  record Calculated(Formula formula, Column column) {}

  Report(Levels levels, Question question) {
    this.levels = levels;
    this.question = question;
    this.object = levels.work().store();
    by = question.all(Question.By.class).stream().map(step -> levels.get(step.level())).toList();
    where =
        question.all(Question.Where.class).stream()
            .flatMap(
                step ->
                    RowCondition.parse(step.condition(), levels::typeOf, levels.fieldNames())
                        .clauses()
                        .stream())
            .toList();
    for (Question.Calculate step : question.all(Question.Calculate.class)) {
      if (summable().contains(step.name()) || calculated.containsKey(step.name())) {
        throw Refusals.cannot(
            "There is a figure " + step.name() + " already. Give the calculated one another name.");
      }
      Formula formula = Formula.parse(step.formula(), this::typeAfterSumming, summable());
      calculated.put(
          step.name(),
          new Calculated(formula, new Column("c" + calculated.size(), formula.type())));
    }
    figures = shownFigures();
    having =
        question.all(Question.Having.class).stream()
            .map(step -> RowCondition.parse(step.condition(), this::typeInResult, figures))
            .toList();
    exchange = Exchange.of(levels, question, measures());
    units =
        measures().stream()
            .flatMap(measure -> unitOf(measure).stream())
            .distinct()
            .map(levels::get)
            .toList();
    checkColumns();
    checkOverlaps();
  }

  Levels levels() {
    return levels;
  }

  Question question() {
    return question;
  }

  /** The levels asked for, then the units that they lack. */
  List<Level> keys() {
    return Sql.concat(by, units.stream().filter(unit -> !by.contains(unit)).toList());
  }

  /** The units that keep sums apart, in the totals too. */
  List<Level> units() {
    return units;
  }

  /** All that is summed, be it only for a formula. */
  List<Measure> measures() {
    return List.copyOf(measures.values());
  }

  Collection<Calculated> calculated() {
    return calculated.values();
  }

  List<Clause> where() {
    return where;
  }

  List<RowCondition> having() {
    return having;
  }

  Optional<Exchange> exchange() {
    return exchange;
  }

  boolean hasTotals() {
    return question.last(Question.Totals.class).isPresent();
  }

  /** The order that comes before that of the keys. */
  List<Question.Sort> sorts() {
    List<Question.Sort> sorts = question.all(Question.Sort.class);
    return sorts.isEmpty() && question.last(Question.Top.class).isPresent()
        ? List.of(new Question.Sort(figures.get(0), true))
        : sorts;
  }

  /** The names of the result's columns, without the mark of totals. */
  List<String> columns() {
    return Sql.concat(keys().stream().map(Level::name).toList(), figures);
  }

  /** Where the statement has a level, a sum or a calculated figure. */
  Column column(String name) {
    Calculated figure = calculated.get(name);
    Measure measure = measures.get(name);
    return figure != null
        ? figure.column()
        : measure != null ? measure.column() : levels.get(name).key();
  }

  /** The value of any of those in a table of the statement. */
  Field<Object> value(String name, Table<?> rows) {
    Field<Object> held = column(name).in(rows);
    return calculated.containsKey(name) || measures.containsKey(name)
        ? held
        : levels.get(name).value(levels.work().dialect(), held);
  }

  List<FieldDefinition> fields() {
    List<FieldDefinition> fields = new ArrayList<>();
    keys()
        .forEach(
            level ->
                fields.add(
                    FieldDefinition.of(level.name(), Role.PLAIN, level.type())
                        .label(labelOf(level.name()))));
    for (String name : figures) {
      FieldType type = column(name).type();
      FieldDefinition field =
          FieldDefinition.of(name, type.isExactNumber() ? Role.FIGURE : Role.PLAIN, type);
      Measure measure = measures.get(name);
      fields.add(
          measure == null ? field : field.unit(unitOf(measure).orElse(null)).label(labelOf(name)));
    }
    if (hasTotals()) {
      fields.add(FieldDefinition.of(Query.IS_TOTAL, Role.PLAIN, FieldType.BOOLEAN));
    }
    return fields;
  }

  private @Nullable String labelOf(String name) {
    return object.definition().field(name).map(FieldDefinition::label).orElse(null);
  }

  private Optional<String> unitOf(Measure measure) {
    return measure
        .unit()
        .filter(unit -> exchange.flatMap(converting -> converting.convertedBy(measure)).isEmpty());
  }

  private List<String> shownFigures() {
    List<String> names =
        new ArrayList<>(
            question.all(Question.Figure.class).stream().map(Question.Figure::name).toList());
    if (names.isEmpty() && calculated.isEmpty()) {
      names.addAll(storedFigures().filter(name -> level(name).isEmpty()).toList());
      if (names.isEmpty()) {
        names.add(Query.COUNT);
      }
    }
    for (String name : names) {
      if (!calculated.containsKey(name) && measure(name).isEmpty()) {
        throw Refusals.unknown(
            object.name() + " has no figure " + name,
            Sql.concat(summable(), List.copyOf(calculated.keySet())));
      }
    }
    return Sql.concat(
        names, calculated.keySet().stream().filter(name -> !names.contains(name)).toList());
  }

  /** Looking a figure up makes the query sum it. */
  private Optional<Measure> measure(String name) {
    if (!measures.containsKey(name) && summable().contains(name)) {
      StoredField field = storedFigures().anyMatch(name::equals) ? object.field(name) : null;
      measures.put(
          name,
          new Measure(
              name,
              new Column(
                  "f" + measures.size(),
                  field == null ? FieldType.BIGINT : Star.sumType(field.type())),
              field));
    }
    return Optional.ofNullable(measures.get(name));
  }

  private Optional<Level> level(String name) {
    return by.stream().filter(level -> level.name().equals(name)).findFirst();
  }

  private @Nullable FieldType typeAfterSumming(String name) {
    return level(name)
        .map(Level::type)
        .or(() -> measure(name).map(measure -> measure.column().type()))
        .orElse(null);
  }

  private @Nullable FieldType typeInResult(String name) {
    Calculated figure = calculated.get(name);
    return figure == null ? typeAfterSumming(name) : figure.column().type();
  }

  private Stream<String> storedFigures() {
    return object.fields().stream()
        .filter(field -> field.definition().isFigure())
        .map(StoredField::name);
  }

  private List<String> summable() {
    return Stream.concat(storedFigures(), Stream.of(Query.COUNT)).distinct().toList();
  }

  private void checkColumns() {
    Set<String> seen = new HashSet<>(hasTotals() ? Set.of(Query.IS_TOTAL) : Set.of());
    for (String name : columns()) {
      if (!seen.add(name)) {
        throw Refusals.cannot("The result would have two columns " + name + ". Leave one out.");
      }
    }
    for (Question.Sort sort : sorts()) {
      if (!columns().contains(sort.column())) {
        throw Refusals.unknown(
            "The result has no column " + sort.column() + " to sort by", columns());
      }
    }
  }

  /** Without the node in each row, the sums would count a fact once for each node above it. */
  private void checkOverlaps() {
    where.stream()
        .flatMap(clause -> clause.fields().stream())
        .map(levels::get)
        .filter(level -> level.overlaps() && (hasTotals() || !by.contains(level)))
        .findFirst()
        .ifPresent(
            level -> {
              throw Refusals.cannot(
                  "A fact lies under several nodes of "
                      + level.name()
                      + ", so a condition on that needs it in --by, and no --totals. To select all under a node, write "
                      + level.name()
                      + ".path like '%/NODE/%', or name its depth, as in "
                      + level.name()
                      + ".2 = 'NODE'.");
            });
  }
}
