package io.afterimage.internal.console.page;

import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Names;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreType;

/** What a source reads, and what depends on it. */
final class SourcePage {
  private SourcePage() {}

  static Screen show(Visit visit) {
    Health health = new Health(visit.warehouse());
    String name = Names.fold(visit.path("source"));
    SourceDefinition source =
        health.model().sources().stream()
            .filter(one -> one.name().equals(name))
            .findFirst()
            .orElseThrow(() -> Site.notFound("source " + name));
    return Screen.in(
            Site.FLOW,
            name,
            text(Wording.capital(FlowGraph.kindOf(source)) + " · " + source.delta()),
            Ui.card("Reads", Ui.listing(source.origin().describe())),
            iff(
                !source.fields().isEmpty(),
                Ui.card(
                    "Fields", Documentation.fields(StoreType.WRITE_OPTIMIZED).of(source.fields()))),
            Ui.card("Impact", FlowPage.impact(health, name)))
        .offering(Ui.buttonTo(Site.flow(name), "Lineage"));
  }
}
