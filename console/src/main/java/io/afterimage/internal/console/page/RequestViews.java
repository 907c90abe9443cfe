package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import j2html.tags.DomContent;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** Requests in a table. */
final class RequestViews {
  private RequestViews() {}

  static Grid<Request> grid(Visit visit, boolean withObject) {
    Grid<Request> grid = new Grid<Request>().and("Request", request -> link(request));
    if (withObject) {
      grid.and("Object", request -> Ui.to(Site.object(request.object()), request.object()));
    }
    return grid.words("Kind", request -> Wording.capital(request.kind()))
        .and("State", RequestViews::state)
        .number("Records", Request::records)
        .styled("Detail", "prose", request -> detail(request))
        .and("Committed", request -> visit.moments().at(request.committed()))
        .number("Took", RequestViews::took);
  }

  static DomContent none() {
    return Ui.empty(
        "No requests",
        "Load a file or run a chain. Every load, activation and rollback shows here once it has committed.");
  }

  static DomContent link(Request request) {
    return Ui.to(Site.request(request.object(), request.id()), "#" + request.id());
  }

  static DomContent state(Request request) {
    Tone tone =
        switch (request.state()) {
          case DONE -> Tone.GOOD;
          case WAITING -> Tone.BUSY;
          case ROLLED_BACK, REPLACED -> Tone.IDLE;
        };
    return Ui.badge(tone, Wording.capital(request.state()).replace('-', ' '));
  }

  static boolean isLoad(Request request) {
    return request.kind() == Request.Kind.LOAD || request.kind() == Request.Kind.SNAPSHOT;
  }

  static String took(Request request) {
    return Wording.duration(Duration.between(request.started(), request.committed()));
  }

  /** As {@code 3 new, 1 changed}. */
  static String effect(Counts counts) {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("no change");
    List<Long> numbers =
        List.of(counts.added(), counts.changed(), counts.deleted(), counts.stale());
    List<String> words = List.of("new", "changed", "deleted", "stale");
    for (int i = 0; i < numbers.size(); i++) {
      if (numbers.get(i) > 0) {
        parts.add(Wording.number(numbers.get(i)) + " " + words.get(i));
      }
    }
    return parts.toString();
  }

  private static DomContent detail(Request request) {
    Counts counts = request.counts();
    return each(
        text(counts == null ? "" : effect(counts) + (request.detail().isEmpty() ? "" : " · ")),
        Ui.quiet(request.detail()));
  }
}
