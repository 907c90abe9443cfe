package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tfoot;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import io.afterimage.export.Cells;
import io.afterimage.internal.console.view.BarChart;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.Row;
import io.afterimage.store.Storage;
import j2html.TagCreator;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A figure by rows and columns. Every total is a query of its own, since neither stocks nor amounts
 * in different units can be added up here.
 */
final class Pivot {
  private static final int MOST_ROWS = 200;
  private static final int MOST_COLUMNS = 24;
  private static final int MOST_CELLS = MOST_ROWS * MOST_COLUMNS;
  private static final int MOST_BARS = 150;
  private static final int COLOURS = 6;
  private static final int LABELS = 12;

  private final PivotQuestion question;
  private final Sums cells;
  private final Sums columnTotals;
  private final Sums rowTotals;
  private final Sums grandTotals;
  private final List<Optional<Object>> columns;
  private final List<List<Optional<Object>>> rows;
  private final boolean isCut;

  /**
   * One query's result.
   *
   * @param headers the levels of the rows, then the units that keep the figure apart
   * @param values by the values of the headers, then by that of the column
   */
  private record Sums(
      List<String> headers,
      Map<List<Optional<Object>>, Map<Optional<Object>, Number>> values,
      boolean isWhole) {
    @Nullable Number at(List<Optional<Object>> row, Optional<Object> column) {
      return values.getOrDefault(row, Map.of()).get(column);
    }
  }

  Pivot(Storage warehouse, PivotQuestion question) {
    this.question = question;
    boolean crossed = !question.across().isEmpty();
    cells = sums(warehouse, question.down(), crossed);
    columnTotals = question.down().isEmpty() ? cells : sums(warehouse, List.of(), crossed);
    rowTotals = crossed ? sums(warehouse, question.down(), false) : cells;
    grandTotals = crossed ? sums(warehouse, List.of(), false) : columnTotals;
    List<Optional<Object>> all = crossed ? columnsInOrder(warehouse) : List.of(Optional.empty());
    columns = all.stream().limit(MOST_COLUMNS).toList();
    rows = cells.values().keySet().stream().limit(MOST_ROWS).toList();
    isCut = !cells.isWhole() || rows.size() < cells.values().size() || columns.size() < all.size();
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  boolean isCut() {
    return isCut;
  }

  DomContent table() {
    // Columns by unit have no total.
    boolean totalled = !question.across().isEmpty() && rowTotals.headers().equals(cells.headers());
    List<String> headers = cells.headers().isEmpty() ? List.of("") : cells.headers();
    return Grid.scrolling(
        TagCreator.table(
            thead(
                tr(
                    each(headers, header -> th(header).withScope("col")),
                    each(
                        columns, column -> th(nameOf(column)).withScope("col").withClass("number")),
                    iff(totalled, th("Total").withScope("col").withClass("number")))),
            tbody(
                each(
                    rows,
                    row ->
                        tr(
                            row.isEmpty()
                                ? th("All")
                                : each(
                                    row,
                                    value ->
                                        th(Ui.value(value.orElse(null), false)).withScope("row")),
                            figures(cells, row, totalled ? rowTotals : null)))),
            iff(
                !question.down().isEmpty(),
                tfoot(
                    each(
                        columnTotals.values().keySet().stream().limit(MOST_COLUMNS).toList(),
                        units ->
                            tr(
                                th(("Total " + spelt(units)).strip())
                                    .withScope("row")
                                    .attr("colspan", headers.size()),
                                figures(columnTotals, units, totalled ? grandTotals : null)))))));
  }

  /** A chart for each unit, since amounts in different ones have no common axis. */
  DomContent charts() {
    int levels = question.down().size();
    List<Optional<Object>> drawn = columns.stream().limit(COLOURS).toList();
    Map<String, List<List<Optional<Object>>>> byUnit =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> spelt(row.subList(levels, row.size())),
                    TreeMap::new,
                    Collectors.toList()));
    return each(
        byUnit.entrySet().stream()
            .limit(COLOURS)
            .map(
                unit -> {
                  List<List<Optional<Object>>> some =
                      unit.getValue().stream().limit(MOST_BARS / drawn.size()).toList();
                  String title =
                      question.figure() + (unit.getKey().isEmpty() ? "" : " in " + unit.getKey());
                  List<BarChart.Series> series =
                      IntStream.range(0, drawn.size()).mapToObj(i -> series(some, i)).toList();
                  boolean partial =
                      some.size() < unit.getValue().size() || drawn.size() < columns.size();
                  return Ui.card(
                      title,
                      Ui.quiet(
                          partial
                              ? "the first "
                                  + Wording.count(some.size(), "row")
                                  + " and "
                                  + Wording.count(drawn.size(), "column")
                              : ""),
                      new BarChart(
                              title,
                              some.stream().map(row -> spelt(row.subList(0, levels))).toList(),
                              series,
                              Wording::compact,
                              LABELS)
                          .draw());
                }));
  }

  private BarChart.Series series(List<List<Optional<Object>>> some, int column) {
    return new BarChart.Series(
        nameOf(columns.get(column)),
        "series" + column,
        some.stream()
            .map(
                row ->
                    BarChart.Bar.of(
                        Objects.requireNonNullElse(cells.at(row, columns.get(column)), 0)))
            .toList());
  }

  private DomContent figures(Sums sums, List<Optional<Object>> row, @Nullable Sums totals) {
    return each(
        each(columns, column -> td(Ui.value(sums.at(row, column), true)).withClass("number")),
        totals == null
            ? null
            : td(Ui.value(totals.at(row, Optional.empty()), true)).withClass("number total"));
  }

  private String nameOf(Optional<Object> column) {
    return question.across().isEmpty() ? question.figure() : spelt(List.of(column));
  }

  private List<Optional<Object>> columnsInOrder(Storage warehouse) {
    return question.by(warehouse, List.of(question.across())).limit(MOST_CELLS).toList().stream()
        .map(row -> Optional.ofNullable(row.get(0)))
        .distinct()
        .toList();
  }

  /** A result has the levels, then the units, then the figure. */
  private Sums sums(Storage warehouse, List<String> down, boolean crossed) {
    List<String> levels = new ArrayList<>(down);
    if (crossed) {
      levels.add(question.across());
    }
    List<Row> result = question.by(warehouse, levels).limit(MOST_CELLS + 1L).toList();
    boolean isWhole = result.size() <= MOST_CELLS;
    List<String> headers = new ArrayList<>();
    Map<List<Optional<Object>>, Map<Optional<Object>, Number>> values = new LinkedHashMap<>();
    for (Row row : result) {
      int figure = row.fields().size() - 1;
      List<Integer> positions =
          IntStream.range(0, figure).filter(i -> !crossed || i != down.size()).boxed().toList();
      headers = positions.stream().map(row.fields()::get).toList();
      Map<Optional<Object>, Number> line =
          values.computeIfAbsent(
              positions.stream().map(i -> Optional.ofNullable(row.get(i))).toList(),
              key -> new HashMap<>());
      if (row.get(figure) instanceof Number sum) {
        line.put(Optional.ofNullable(crossed ? row.get(down.size()) : null), sum);
      }
    }
    if (!isWhole && values.size() > 1 && !down.isEmpty()) {
      // The last row may lack cells, which would pass for empty ones.
      List<Optional<Object>> last =
          List.copyOf(values.keySet()).get(values.size() - 1).subList(0, down.size());
      values.keySet().removeIf(row -> row.subList(0, down.size()).equals(last));
    }
    return new Sums(headers, values, isWhole);
  }

  private static String spelt(List<Optional<Object>> values) {
    return values.stream()
        .map(value -> Wording.cut(Objects.toString(Cells.text(value.orElse(null)), "(empty)"), 60))
        .collect(Collectors.joining(" · "));
  }
}
