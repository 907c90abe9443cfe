package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;

import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * One page of a long list.
 *
 * @param pager empty if the list has no other page
 * @param <T> what it lists
 */
record Paged<T>(List<T> items, DomContent pager) {
  static final int SIZE = 50;

  /** Each page reads all that come before it, so there is a last one. */
  private static final int LAST_PAGE = 200;

  static <T> Paged<T> of(Visit visit, List<T> all) {
    return of(visit, SIZE, most -> all.stream());
  }

  /** The page that the address names, of a read that can be told to stop after so many. */
  static <T> Paged<T> of(Visit visit, int size, LongFunction<Stream<T>> first) {
    long page = Math.max(1, Math.min(LAST_PAGE, visit.number("page", 1)));
    long skipped = (page - 1) * size;
    List<T> items;
    try (Stream<T> stream = first.apply(skipped + size + 1)) {
      items = stream.skip(skipped).limit(size + 1L).toList();
    }
    boolean goesOn = items.size() > size;
    List<T> shown = goesOn ? items.subList(0, size) : items;
    String where =
        shown.isEmpty()
            ? "Past the end"
            : Wording.number(skipped + 1) + " to " + Wording.number(skipped + shown.size());
    return new Paged<>(
        shown,
        page == 1 && !goesOn
            ? each()
            : Ui.pager(
                where
                    + (goesOn && page == LAST_PAGE
                        ? ". There are more, which the command line can list."
                        : ""),
                page > 1 ? visit.here().with("page", page - 1) : null,
                goesOn && page < LAST_PAGE ? visit.here().with("page", page + 1) : null));
  }

  DomContent in(Grid<T> grid, DomContent ifEmpty) {
    return each(grid.orElse(items, ifEmpty), pager);
  }
}
