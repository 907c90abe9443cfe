package io.afterimage.internal.console.page;

import static j2html.TagCreator.iff;

import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Model;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Monitor.Taker;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;

/** The dashboard: what failed, then how the loads have gone, then who lags. */
final class OverviewPage {
  private static final int LINES = 6;

  private record Lag(String object, Backlog backlog) {}

  private OverviewPage() {}

  static Screen show(Visit visit) {
    Health health = new Health(visit.warehouse());
    if (health.graph().nodes().isEmpty() && health.chains().isEmpty()) {
      return Screen.of(
          Site.OVERVIEW,
          "Failures, load times, volumes and lag show here.",
          nothingYet("This warehouse is empty"));
    }
    Trends trends = new Trends(visit);
    Model model = health.model();
    return Screen.of(
            Site.OVERVIEW,
            String.join(
                    ", ",
                    Wording.count(model.stores().size(), "object"),
                    Wording.count(model.transfers().size(), "transfer"),
                    Wording.count(health.chains().size(), "chain"))
                + " · as of "
                + visit.moments().format(visit.moments().clock().instant(), "HH:mm"),
            Attention.of(visit, health),
            trends.charts(),
            Ui.beside(chains(visit, health), lag(visit, health)),
            Ui.card(
                "Latest requests",
                Ui.to(Site.REQUESTS.url(), "All requests"),
                RequestViews.grid(visit, true)
                    .orElse(
                        visit.warehouse().monitor().requestsBefore(null, Long.MAX_VALUE, LINES),
                        RequestViews.none())))
        .offering(
            trends.rangeSwitch(),
            iff(!model.transfers().isEmpty(), Upkeep.refreshAllButton(visit)));
  }

  /** For a page that has nothing to show until there is a store. */
  static DomContent nothingYet(String title) {
    return Ui.box(
        Ui.empty(
            title,
            "Load a file, which defines a store from its columns, or apply a model file. Then reload this page.",
            Ui.listing(
                "afterimage load orders orders.csv --key id --activate\nafterimage apply model.yaml")));
  }

  private static DomContent chains(Visit visit, Health health) {
    return Ui.card(
        "Chains",
        Ui.to(Site.CHAINS.url(), "All chains"),
        ChainPages.grid(visit)
            .orElse(
                ChainPages.urgentFirst(health.chains()).stream().limit(LINES).toList(),
                Ui.empty(
                    "No chains", "A chain in the model file runs the transfers on a schedule.")));
  }

  private static DomContent lag(Visit visit, Health health) {
    List<Lag> lags =
        health.activities().values().stream()
            .flatMap(
                activity ->
                    activity.backlogs().stream()
                        .map(backlog -> new Lag(activity.object(), backlog)))
            .filter(lag -> lag.backlog().taker() == Taker.SUBSCRIBER)
            .sorted(Comparator.comparing(lag -> lag.backlog().since()))
            .toList();
    return Ui.card(
        "Subscriber lag",
        Ui.quiet(lags.size() > LINES ? "the longest " + LINES + " of " + lags.size() : ""),
        new Grid<Lag>()
            .words("Subscriber", lag -> lag.backlog().name())
            .and("Of", lag -> Ui.to(Site.object(lag.object()), lag.object()))
            .number("Requests", lag -> lag.backlog().requests())
            .number("Images", lag -> lag.backlog().records())
            .number("Behind by", lag -> visit.moments().age(lag.backlog().since()))
            .orElse(
                lags.stream().limit(LINES).toList(),
                Ui.empty("Nobody lags", "A subscriber shows here while it has changes to fetch.")));
  }
}
