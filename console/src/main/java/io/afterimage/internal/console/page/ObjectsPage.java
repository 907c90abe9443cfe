package io.afterimage.internal.console.page;

import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Names;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Request;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The list of stores and cubes. */
final class ObjectsPage {
  private ObjectsPage() {}

  static Screen show(Visit visit) {
    Health health = new Health(visit.warehouse());
    String lead = "Stores, cubes and master data. Those that need attention come first.";
    if (health.model().stores().isEmpty()) {
      return Screen.of(Site.OBJECTS, lead, OverviewPage.nothingYet("No objects yet"));
    }
    List<StoreDefinition> stores =
        matching(visit, health.model().stores())
            .sorted(Comparator.comparing(store -> health.states().ofNode(store.name()).tone()))
            .toList();
    Grid<StoreDefinition> grid =
        new Grid<StoreDefinition>()
            .and("Name", store -> Ui.to(Site.object(store.name()), store.name()))
            .prose("Label", StoreDefinition::label)
            .words("Kind", store -> Wording.capital(FlowGraph.kindOf(store)))
            .and("State", store -> health.states().ofNode(store.name()).badge())
            .number("Fields", store -> store.fields().size())
            .and("Last request", store -> last(visit, health.activity(store.name())));
    return Screen.of(
        Site.OBJECTS,
        lead,
        Ui.card(
            Wording.count(stores.size(), "object"),
            finder(visit, Site.OBJECTS),
            Paged.of(visit, stores).in(grid, noMatch())));
  }

  static DomContent finder(Visit visit, Site section) {
    return Ui.search(
            section.url(),
            div(
                Ui.textInput("find", visit.param("find"), "Name or label")
                    .attr("aria-label", "Name or label")),
            button("Find"))
        .attr("role", "search");
  }

  static Stream<StoreDefinition> matching(Visit visit, List<StoreDefinition> stores) {
    String sought = Names.fold(visit.param("find"));
    return stores.stream()
        .filter(
            store ->
                Names.fold(store.name() + " " + Objects.toString(store.label(), ""))
                    .contains(sought));
  }

  static DomContent noMatch() {
    return Ui.empty("No object matches", "Try a shorter part of its name.");
  }

  private static DomContent last(Visit visit, Activity activity) {
    Request last = activity.last();
    return last == null
        ? Ui.quiet("none")
        : each(visit.moments().at(last.committed()), Ui.quiet(" · " + last.kind()));
  }
}
