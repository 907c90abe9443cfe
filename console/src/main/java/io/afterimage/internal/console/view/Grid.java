package io.afterimage.internal.console.view;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import io.afterimage.model.FieldDefinition;
import j2html.TagCreator;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table, column by column.
 *
 * @param <T> what a row shows
 */
public final class Grid<T> {
  private final List<Heading<T>> columns = new ArrayList<>();

  private record Heading<T>(DomContent title, String css, Function<T, @Nullable DomContent> cell) {}

  /** A column of anything. */
  public Grid<T> and(String title, Function<T, @Nullable DomContent> cell) {
    return styled(title, "", cell);
  }

  /** A column in a class of the style sheet: {@code number}, {@code prose} or {@code end}. */
  public Grid<T> styled(String title, String css, Function<T, @Nullable DomContent> cell) {
    return styled(text(title), css, cell);
  }

  /** The same under a heading that is more than text. */
  public Grid<T> styled(DomContent title, String css, Function<T, @Nullable DomContent> cell) {
    columns.add(new Heading<>(title, css, cell));
    return this;
  }

  /** A column of short text. */
  public Grid<T> words(String title, Function<T, @Nullable Object> cell) {
    return and(title, row -> TagCreator.text(Objects.toString(cell.apply(row), "")));
  }

  /** A column of text that may take several lines. */
  public Grid<T> prose(String title, Function<T, @Nullable Object> cell) {
    return styled(title, "prose", row -> TagCreator.text(Objects.toString(cell.apply(row), "")));
  }

  /** A column of counts, or of text that is aligned as they are. */
  public Grid<T> number(String title, Function<T, @Nullable Object> cell) {
    return styled(title, "number", row -> Ui.value(cell.apply(row), true));
  }

  /** A column for each field of a store. */
  public Grid<T> fields(
      List<FieldDefinition> fields, BiFunction<T, FieldDefinition, DomContent> cell) {
    fields.forEach(
        field ->
            styled(field.name(), field.isFigure() ? "number" : "", row -> cell.apply(row, field)));
    return this;
  }

  /** The table, or something else in its place if there are no rows. */
  public DomContent orElse(List<T> rows, DomContent otherwise) {
    return rows.isEmpty() ? otherwise : of(rows);
  }

  /** The table of these rows. */
  public DomContent of(List<T> rows) {
    return scrolling(
        table(
            thead(
                tr(
                    each(
                        columns,
                        column -> th(column.title()).withScope("col").withClass(column.css())))),
            tbody(
                each(
                    rows,
                    row ->
                        tr(
                            each(
                                columns,
                                column ->
                                    td(column.cell().apply(row))
                                        .withCondClass(!column.css().isEmpty(), column.css())))))));
  }

  /** Lets something wide scroll within its card. */
  public static DomContent scrolling(DomContent wide) {
    return div(wide).withClass("scroll");
  }
}
