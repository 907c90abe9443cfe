package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import io.afterimage.internal.console.flow.FlowDrawing;
import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.flow.FlowGraph.Edge;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Names;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The data flow, and one node's lineage and impact. */
final class FlowPage {
  /** In a larger graph, lookups would hide the flow, and a focus would be lost. */
  private static final int SMALL = 40;

  private static final int MOST_NODES = 600;

  private FlowPage() {}

  static Screen show(Visit visit) {
    Health health = new Health(visit.warehouse());
    FlowGraph graph = health.graph();
    if (graph.nodes().isEmpty()) {
      return Screen.of(Site.FLOW, "What feeds what.", OverviewPage.nothingYet("Nothing flows yet"));
    }
    String focus = Names.fold(visit.param("focus"));
    boolean small = graph.nodes().size() <= SMALL;
    if (focus.isEmpty()) {
      return Screen.of(
          Site.FLOW,
          "Click an object for its lineage and impact, or an arrow for its transfer."
              + (small ? "" : " Lookups show after a click."),
          drawing(small ? graph : graph.withoutLookups(), health, null));
    }
    if (!graph.nodes().containsKey(focus)) {
      throw Site.notFound("object or source " + focus);
    }
    return Screen.in(
            Site.FLOW,
            focus,
            each(
                health.states().ofNode(focus).badge(),
                text(Wording.capital(graph.nodes().getOrDefault(focus, "")))),
            drawing(small ? graph : graph.around(focus), health, focus),
            Ui.beside(
                Ui.card(
                    "Lineage",
                    Ui.quiet("where it comes from"),
                    reach(
                        health,
                        graph.upstream(focus),
                        Edge::from,
                        "Nothing in the model feeds it.")),
                Ui.card("Impact", Ui.quiet("what a change reaches"), impact(health, focus))))
        .offering(
            Ui.buttonTo(Site.FLOW.url(), "Show all"),
            Ui.buttonTo(health.pageOf(focus), "Open " + focus).withClass("button primary"));
  }

  /** All that lies downstream of a node, the nearest first. */
  static DomContent impact(Health health, String node) {
    return reach(
        health, health.graph().downstream(node), Edge::to, "Nothing in the model reads it.");
  }

  static DomContent drawing(FlowGraph graph, Health health, @Nullable String focus) {
    if (graph.nodes().size() > MOST_NODES) {
      return Ui.banner(
          Tone.IDLE,
          "Too large to draw",
          "This flow has more than "
              + MOST_NODES
              + " objects and sources. Each object's page shows its part.",
          Ui.buttonTo(Site.OBJECTS.url(), "Find an object"));
    }
    return Ui.card(
        focus == null ? "Sources, objects and transfers" : "Around " + focus,
        ul(
                li("failed or refused").withClass("bad"),
                li("records held").withClass("warn"),
                li("work waits").withClass("busy"),
                li("nothing waits").withClass("good"),
                li("lookup").withClass("dotted"))
            .withClass("legend"),
        FlowDrawing.of(graph, health, focus));
  }

  private static DomContent reach(
      Health health, List<Edge> edges, Function<Edge, String> end, String ifNone) {
    return new Grid<Edge>()
        .and("Name", edge -> Ui.to(health.pageOf(end.apply(edge)), end.apply(edge)))
        .and("By", FlowPage::way)
        .and("State", edge -> health.states().ofNode(end.apply(edge)).badge())
        .orElse(edges, Ui.padded(Ui.quiet(ifNone)));
  }

  private static DomContent way(Edge edge) {
    String transfer = edge.transfer();
    if (transfer == null) {
      return Ui.quiet(edge.movesRows() ? "staging" : "master data of " + edge.to());
    }
    return each(
        iff(!edge.movesRows(), Ui.quiet("lookup in ")), Ui.to(Site.transfer(transfer), transfer));
  }
}
