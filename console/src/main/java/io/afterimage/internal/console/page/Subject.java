package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.Cube;
import io.afterimage.store.Query;
import io.afterimage.store.Request;
import io.afterimage.store.ReversibleStore;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import io.afterimage.store.StoreStatus;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The store or cube that an address names, and the heading and tabs of its pages. */
record Subject(Visit visit, Store store, StoreDefinition definition) {
  /** How much it holds, and who reads its deltas. */
  record Size(String noun, long rows, List<StoreStatus.Subscriber> readers) {}

  static Subject of(Visit visit) {
    Store store = visit.warehouse().store(visit.path("object"));
    return new Subject(visit, store, store.definition());
  }

  String name() {
    return definition.name();
  }

  Url url(String tab) {
    return Site.object(name()).slash(tab);
  }

  boolean hasHistory() {
    return store instanceof StandardStore;
  }

  Size size() {
    if (store instanceof Cube) {
      // To count its cells, all facts would have to be grouped.
      List<Row> sum = visit.warehouse().query(name()).figures(Query.COUNT).toList();
      return new Size(
          "Source rows",
          sum.stream()
              .mapToLong(row -> row.get(0) instanceof Number count ? count.longValue() : 0)
              .sum(),
          List.of());
    }
    StoreStatus status = store.status();
    return new Size("Rows", status.rows(), status.subscribers());
  }

  /** One of its requests. */
  Request request(long id) {
    return visit.warehouse().monitor().requestsBefore(name(), id + 1, 1).stream()
        .filter(request -> request.id() == id)
        .findFirst()
        .orElseThrow(() -> Site.notFound("request " + id + " of " + name()));
  }

  /** Whether it has a rollback of its own. A derived object is corrected in its source. */
  boolean takesRollback() {
    Model model = visit.warehouse().model();
    return store instanceof ReversibleStore
        && model.transfers().stream()
            .filter(transfer -> transfer.to().equals(name()))
            .noneMatch(
                transfer ->
                    model.stores().stream()
                        .anyMatch(
                            from ->
                                from.name().equals(transfer.from())
                                    && transfer.readsChangeLog(from)));
  }

  Screen tab(String current, DomContent... content) {
    Map<String, Url> tabs = new LinkedHashMap<>();
    tabs.put("About", Site.object(name()));
    for (String tab : List.of("Requests", "Rows", "History", "Profile", "Definition")) {
      if (hasHistory() || !tab.equals("History")) {
        tabs.put(tab, url(Names.fold(tab)));
      }
    }
    String label = definition.label();
    return Screen.in(
            Site.OBJECTS,
            name(),
            text(
                Wording.capital(FlowGraph.kindOf(definition))
                    + (label == null ? "" : " · " + label)),
            Ui.tabs("tabs", tabs, current),
            each(content))
        .offering(
            Ui.buttonTo(Site.flow(name()), "Lineage"),
            Ui.buttonTo(Site.QUERY.url().slash(name()), "Query"));
  }

  /** A page below the list of its requests. */
  Screen belowRequests(String title, DomContent lead, DomContent... content) {
    return Screen.in(Site.OBJECTS, title, lead, content)
        .under(Site.object(name()), name())
        .under(url("requests"), "Requests");
  }
}
