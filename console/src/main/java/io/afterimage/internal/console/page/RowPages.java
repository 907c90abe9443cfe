package io.afterimage.internal.console.page;

import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Lists;
import io.afterimage.export.Cells;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Cube;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.Request;
import io.afterimage.store.Row;
import io.afterimage.store.RowQuery;
import io.afterimage.store.StandardStore;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An object's rows, and the history of one of them. */
final class RowPages {
  private static final int CHANGES_A_PAGE = 10;
  private static final long LARGE_CUBE = 500_000;

  private RowPages() {}

  static Screen rows(Visit visit) {
    Subject subject = Subject.of(visit);
    Grid<Row> grid =
        new Grid<Row>()
            .fields(
                subject.definition().fields(),
                (row, field) -> Ui.value(row.get(field.name()), field.isFigure()));
    if (subject.hasHistory()) {
      grid.styled("Key", "end", row -> historyLink(subject, row));
    }
    return subject.tab(
        "Rows",
        Ui.search(
            subject.url("rows"),
            whereField(subject),
            iff(
                subject.store() instanceof DeltaStore,
                Ui.field("As of request", Ui.textInput("as-of", visit.param("as-of"), "now"))),
            button("Show")),
        reading(
            subject,
            () -> {
              RowQuery rows =
                  visit.param("as-of").isEmpty()
                      ? chosen(subject)
                      : chosen(subject).asOf(visit.number("as-of", 0));
              return Ui.box(
                  Paged.of(visit, Paged.SIZE, most -> rows.limit(most).stream())
                      .in(grid, noRows(subject)));
            }));
  }

  static Screen history(Visit visit) {
    Subject subject = Subject.of(visit);
    StandardStore store = visit.warehouse().standardStore(subject.name());
    List<FieldDefinition> key = subject.definition().key();
    List<String> given = visit.params("key");
    return subject.tab(
        "History",
        Ui.search(
            subject.url("history"),
            each(
                key,
                (i, field) ->
                    Ui.field(
                        field.name(),
                        Ui.textInput(
                                "key",
                                i < given.size() ? given.get(i) : "",
                                field.type().toString())
                            .isRequired())),
            button("Show its history")),
        given.isEmpty()
            ? Ui.box(
                Ui.empty(
                    "Which row?",
                    "Type its key above, or follow History beside one of the rows.",
                    Ui.buttonTo(subject.url("rows"), "See the rows")))
            : visit.unlessRefused(
                "This is no key of " + subject.name(),
                () -> changes(subject, store.history(given.toArray()))));
  }

  static DomContent historyLink(Subject subject, Row row) {
    Url url = subject.url("history");
    for (FieldDefinition field : subject.definition().key()) {
      url = url.and("key", String.valueOf(Cells.text(row.get(field.name()))));
    }
    return Ui.to(url, "History");
  }

  static DomContent whereField(Subject subject) {
    String example =
        subject.definition().fields().stream()
            .filter(field -> field.type().isText())
            .findFirst()
            .map(field -> field.name() + " like 'A%'")
            .orElse(subject.definition().fieldNames().get(0) + " is not null");
    return Ui.field("Where", Ui.textInput("where", subject.visit().param("where"), example));
  }

  /** The rows that meet the address's condition. */
  static RowQuery chosen(Subject subject) {
    String where = subject.visit().param("where");
    return where.isEmpty() ? subject.store().rows() : subject.store().rows().where(where);
  }

  /** What is made of the rows. Those of a large cube are read only when that is asked for. */
  static DomContent reading(Subject subject, Supplier<DomContent> content) {
    Visit visit = subject.visit();
    // The tab's form always sends its condition, if only an empty one.
    if (subject.store() instanceof Cube && !visit.says("where")) {
      long rows = subject.size().rows();
      if (rows > LARGE_CUBE) {
        return Ui.box(
            Ui.empty(
                subject.name() + " sums " + Wording.count(rows, "row"),
                "Its cells are found by grouping all its facts, which takes a while. A query is quicker.",
                div(
                        Ui.buttonTo(Site.QUERY.url().slash(subject.name()), "Query it"),
                        Ui.buttonTo(visit.here().and("where", ""), "Read the cells"))
                    .withClass("tools")));
      }
    }
    return visit.unlessRefused("The rows cannot be read", content);
  }

  static DomContent noRows(Subject subject) {
    if (!subject.visit().param("where").isEmpty()) {
      return Ui.empty(
          "No row meets the condition", "Text is compared exactly, letter case included.");
    }
    return Ui.empty(
        "No rows",
        "About tells what fills " + subject.name() + ", and whether a load waits.",
        Ui.buttonTo(Site.object(subject.name()), "About " + subject.name()));
  }

  private static DomContent changes(Subject subject, ImageQuery history) {
    Paged<RowChange> changes =
        Paged.of(subject.visit(), CHANGES_A_PAGE, most -> newestFirst(history, (int) most));
    if (changes.items().isEmpty()) {
      return Ui.box(
          Ui.empty(
              "No history",
              "The log has no image of this key. It never had a row, or its history was purged."));
    }
    return each(each(changes.items(), change -> card(subject, change)), changes.pager());
  }

  private static Stream<RowChange> newestFirst(ImageQuery history, int most) {
    EvictingQueue<RowChange> newest = EvictingQueue.create(most);
    try (Stream<RowChange> all = RowChange.of(history.stream())) {
      all.forEach(newest::add);
    }
    return Lists.reverse(List.copyOf(newest)).stream();
  }

  private static DomContent card(Subject subject, RowChange change) {
    Request request = subject.request(change.request());
    return Ui.card(
        Wording.capital(request.kind()) + " " + request.id(),
        each(
            change.badge(),
            subject.visit().moments().at(request.committed()),
            Ui.to(Site.request(subject.name(), request.id()), "Open the request")),
        change.sideBySide(subject.definition().fields()));
  }
}
