package io.afterimage.internal.query;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.SortField;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The one statement that answers a report: sum, carry, convert, calculate, filter, sort. */
final class ReportStatement {
  private static final Column TOTAL = new Column("total", FieldType.INTEGER);

  private final Report report;
  private final Dialect dialect;
  private final Facts facts;
  private final Optional<String> aggregate;
  private final Select<?> select;

  /**
   * Runs the small statements that planning needs, and so refuses a missing rate before any row.
   */
  ReportStatement(Report report) {
    this.report = report;
    this.dialect = report.levels().work().dialect();
    this.facts = new Facts(report.levels());
    Table<?> rows = kept(rows(report.keys(), false));
    this.aggregate = facts.aggregate();
    this.select = shown(report.hasTotals() ? withTotals(rows) : rows);
  }

  Select<?> select() {
    return select;
  }

  /** The aggregate that the rows come from. */
  Optional<String> aggregate() {
    return aggregate;
  }

  /** All columns, for groups of some keys. The other keys are NULL. */
  private Table<?> rows(List<Level> keys, boolean totals) {
    Table<?> sums = sums(keys);
    Function<Level, Field<Object>> key =
        level ->
            keys.contains(level) ? level.key().in(sums) : dialect.literal(null, level.key().type());
    Map<String, Field<Object>> absent = new HashMap<>();
    report.keys().stream()
        .filter(level -> !keys.contains(level))
        .forEach(level -> absent.put(level.name(), dialect.literal(null, level.type())));
    List<Field<Object>> values = new ArrayList<>();
    report.keys().forEach(level -> values.add(key.apply(level).as(level.key().name())));
    report
        .measures()
        .forEach(measure -> values.add(measure.column().in(sums).as(measure.column().name())));
    report
        .calculated()
        .forEach(
            figure ->
                values.add(
                    figure
                        .formula()
                        .toSql(dialect, name -> absent.getOrDefault(name, report.value(name, sums)))
                        .as(figure.column().name())));
    values.add(Sql.number(totals ? 1 : 0).as(TOTAL.name()));
    return DSL.select(values)
        .from(sums)
        .where(keys.isEmpty() ? DSL.noCondition() : Measure.holdsAnything(report.measures(), sums))
        .asTable(totals ? "totals" : "cells");
  }

  private Table<?> sums(List<Level> keys) {
    List<Measure> measures = report.measures();
    List<Level> finer = Sql.concat(keys, report.exchange().map(Exchange::keys).orElse(List.of()));
    Table<?> sums =
        Balances.of(report.levels(), facts, measures, keys, report.where())
            .<Table<?>>map(balances -> balances.sums(finer, measures))
            .orElseGet(() -> facts.sums(finer, measures, report.where(), List.of()));
    return report
        .exchange()
        .<Table<?>>map(exchange -> exchange.convert(sums, keys, measures))
        .orElse(sums);
  }

  /** The rows that having and top leave. */
  private Table<?> kept(Table<?> rows) {
    Optional<Long> top = report.question().last(Question.Top.class).map(Question.Top::rows);
    if (top.isEmpty() && report.having().isEmpty()) {
      return rows;
    }
    Condition having =
        DSL.and(
            report.having().stream()
                .map(condition -> condition.toSql(dialect, name -> report.value(name, rows)))
                .toList());
    return first(
            top, Sql.fields(columns(), rows), rows, having, top.isEmpty() ? List.of() : order(rows))
        .asTable("kept");
  }

  private Table<?> withTotals(Table<?> rows) {
    Table<?> totals = rows(report.units(), true);
    return DSL.select(Sql.fields(columns(), rows))
        .from(rows)
        .unionAll(DSL.select(Sql.fields(columns(), totals)).from(totals))
        .asTable("with_totals");
  }

  private Select<?> shown(Table<?> rows) {
    List<Field<Object>> values = new ArrayList<>();
    report.columns().forEach(name -> values.add(report.value(name, rows).as("r" + values.size())));
    List<SortField<?>> order = new ArrayList<>();
    if (report.hasTotals()) {
      values.add(DSL.field("({0})", Sql.isSet(TOTAL.in(rows))).as("r" + values.size()));
      order.add(TOTAL.in(rows).asc());
    }
    order.addAll(order(rows));
    return first(
        report.question().last(Question.Limit.class).map(Question.Limit::rows),
        values,
        rows,
        DSL.noCondition(),
        order);
  }

  /** Derby cannot fetch 0 rows. */
  private static Select<?> first(
      Optional<Long> most,
      List<Field<Object>> values,
      Table<?> rows,
      Condition filter,
      List<SortField<?>> order) {
    boolean none = most.equals(Optional.of(0L));
    var sorted =
        DSL.select(values).from(rows).where(none ? DSL.falseCondition() : filter).orderBy(order);
    return none || most.isEmpty()
        ? sorted
        : sorted.limit(DSL.inline(Math.min(most.get(), Long.MAX_VALUE / 4)));
  }

  /** The keys break every tie, so that each engine gives the same rows in the same order. */
  private List<SortField<?>> order(Table<?> rows) {
    Map<Column, Boolean> descending = new LinkedHashMap<>();
    report
        .sorts()
        .forEach(sort -> descending.putIfAbsent(report.column(sort.column()), sort.descending()));
    report.keys().forEach(level -> descending.putIfAbsent(level.key(), false));
    List<SortField<?>> order = new ArrayList<>();
    descending.forEach(
        (column, down) -> {
          Field<Object> key = dialect.sortKey(column.in(rows), column.type());
          order.add((down ? key.desc() : key.asc()).nullsLast());
        });
    return order;
  }

  private List<Column> columns() {
    return Stream.of(
            Level.keys(report.keys()).stream(),
            report.measures().stream().map(Measure::column),
            report.calculated().stream().map(Report.Calculated::column),
            Stream.of(TOTAL))
        .flatMap(Function.identity())
        .toList();
  }
}
