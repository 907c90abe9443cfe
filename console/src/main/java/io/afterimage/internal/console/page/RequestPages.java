package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.Counts;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Image;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.Request;
import j2html.tags.DomContent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists of requests, and one request with what it changed. */
final class RequestPages {
  private RequestPages() {}

  static Screen all(Visit visit) {
    return Screen.of(
        Site.REQUESTS,
        "Every write to the warehouse, the newest first.",
        list(visit, null, RequestViews.grid(visit, true)));
  }

  static Screen ofObject(Visit visit) {
    Subject subject = Subject.of(visit);
    Grid<Request> grid = RequestViews.grid(visit, false);
    if (subject.takesRollback()) {
      grid.styled("Undo", "end", request -> rollbackLink(request));
    }
    return subject.tab("Requests", list(visit, subject.name(), grid));
  }

  static Screen one(Visit visit) {
    Subject subject = Subject.of(visit);
    Request request = subject.request(visit.pathNumber("request"));
    Counts counts = request.counts();
    return subject
        .belowRequests(
            Wording.capital(request.kind()) + " " + request.id(),
            each(
                RequestViews.state(request),
                text(request.detail()),
                related(request, " · activated by ", request.activation()),
                related(request, " · undoes ", request.target())),
            Ui.stats(
                Ui.stat("Committed", visit.moments().at(request.committed()), ""),
                Ui.stat("Took", RequestViews.took(request), ""),
                Ui.stat("Records", Wording.number(request.records()), ""),
                counts == null ? each() : changeStats(counts)),
            subject.store() instanceof DeltaStore store ? changes(subject, store, request) : each())
        .offering(iff(subject.takesRollback(), rollbackLink(request)));
  }

  static DomContent changeStats(Counts counts) {
    return each(
        Ui.stat("New rows", Wording.number(counts.added()), ""),
        Ui.stat("Changed rows", Wording.number(counts.changed()), ""),
        Ui.stat("Deleted rows", Wording.number(counts.deleted()), ""));
  }

  private static DomContent changes(Subject subject, DeltaStore store, Request request) {
    Visit visit = subject.visit();
    boolean isLoad = RequestViews.isLoad(request);
    if (subject.hasHistory() && isLoad && request.activation() == null) {
      return Ui.card(
          "Changes",
          Ui.empty("It has changed no row", "A load changes rows when it is activated."));
    }
    ImageQuery images = store.changes().of(request.id());
    DomContent none =
        Ui.empty("No changes", "It logged nothing, or its records have been removed.");
    return visit.unlessRefused(
        "Its changes cannot be shown",
        () -> {
          if (!subject.hasHistory()) {
            Grid<Image> records =
                new Grid<Image>()
                    .words("Mode", image -> image.mode().code())
                    .fields(
                        subject.definition().fields(),
                        (image, field) -> Ui.value(image.get(field.name()), field.isFigure()));
            return Ui.card(
                "Records",
                Paged.of(visit, Paged.SIZE, most -> images.limit(most).stream()).in(records, none));
          }
          Paged<RowChange> changes =
              Paged.of(visit, Paged.SIZE, most -> RowChange.of(images.limit(2 * most).stream()));
          return Ui.card(
              isLoad ? "Changes of its activation" : "Changes",
              changes.in(RowChange.grid(subject), none));
        });
  }

  private static DomContent related(Request request, String words, @Nullable Long other) {
    return other == null
        ? each()
        : each(text(words), Ui.to(Site.request(request.object(), other), "#" + other));
  }

  private static DomContent rollbackLink(Request request) {
    boolean stands =
        request.state() == Request.State.DONE || request.state() == Request.State.WAITING;
    return stands && request.kind() != Request.Kind.COMPRESSION
        ? Ui.buttonTo(Site.request(request.object(), request.id()).slash("rollback"), "Roll back…")
        : each();
  }

  private static DomContent list(Visit visit, @Nullable String object, Grid<Request> grid) {
    long before = visit.number("before", Long.MAX_VALUE);
    List<Request> found =
        visit.warehouse().monitor().requestsBefore(object, before, Paged.SIZE + 1);
    List<Request> shown = found.stream().limit(Paged.SIZE).toList();
    boolean goesOn = found.size() > shown.size();
    return Ui.box(
        grid.orElse(shown, RequestViews.none()),
        iff(
            goesOn || visit.says("before"),
            nav(
                    visit.says("before")
                        ? Ui.buttonTo(visit.here().with("before", null), "← Newest")
                        : span(),
                    goesOn
                        ? Ui.buttonTo(
                            visit.here().with("before", shown.get(Paged.SIZE - 1).id()), "Older →")
                        : null)
                .withClass("pager")));
  }
}
