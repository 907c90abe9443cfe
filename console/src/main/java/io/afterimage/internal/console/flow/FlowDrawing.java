package io.afterimage.internal.console.flow;

import static j2html.TagCreator.div;

import io.afterimage.internal.console.flow.FlowGraph.Edge;
import io.afterimage.internal.console.flow.Layers.Place;
import io.afterimage.internal.console.view.Shape;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Wording;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Draws a graph in the colours of its state. Every node and every transfer is a link. */
public final class FlowDrawing {
  private static final int NODE_WIDTH = 164;
  private static final int COLUMN = NODE_WIDTH + 56;
  private static final int BETWEEN_PARTS = 28;
  private static final int NAME_CHARACTERS = 20;
  private static final int LEAST_COLUMNS = 4;
  private static final int ARROW = 7;

  /** Any smaller and the text could not be read; the drawing scrolls instead. */
  private static final double LEAST_SCALE = 0.8;

  private final Health health;
  private final @Nullable String focus;
  private final FlowGraph lit;
  private final Set<Edge> litEdges;
  private final Shape drawing =
      new Shape("svg", "class", "flow", "role", "group", "aria-label", "Data flow");

  private FlowDrawing(FlowGraph graph, Health health, @Nullable String focus) {
    this.health = health;
    this.focus = focus;
    this.lit = focus == null ? graph : graph.around(focus);
    this.litEdges = Set.copyOf(lit.edges());
  }

  /** The drawing, with the parts that need attention first. What a focus does not reach fades. */
  public static DomContent of(FlowGraph graph, Health health, @Nullable String focus) {
    return new FlowDrawing(graph, health, focus).draw(graph);
  }

  private DomContent draw(FlowGraph graph) {
    List<FlowGraph> parts = new ArrayList<>(graph.parts());
    parts.sort(Comparator.comparing(this::urgency).thenComparing(part -> -part.nodes().size()));
    List<Layers> layouts = parts.stream().map(Layers::new).toList();
    int room = Math.max(LEAST_COLUMNS, layouts.stream().mapToInt(Layers::width).max().orElse(0));
    int column = 0;
    int used = 1;
    double top = 0;
    double bottom = 0;
    boolean afterFlow = false;
    for (Layers layout : layouts) {
      // Beside a flow, another part would look like its continuation.
      if (column > 0 && (afterFlow || layout.width() > 1 || column == room)) {
        column = 0;
        top = bottom + BETWEEN_PARTS;
      }
      Shape part =
          new Shape("g", "transform", "translate(" + column * COLUMN + " " + Math.round(top) + ")");
      layout.routes().forEach((edge, route) -> part.with(edge(edge, route)));
      layout
          .nodes()
          .forEach(
              (name, place) -> part.with(node(name, graph.nodes().getOrDefault(name, ""), place)));
      drawing.with(part);
      afterFlow = layout.width() > 1;
      column += layout.width();
      used = Math.max(used, column);
      bottom = Math.max(bottom, top + layout.height());
    }
    int width = (used - 1) * COLUMN + NODE_WIDTH;
    drawing
        .attr("viewBox", "0 0 " + width + " " + Math.round(bottom))
        .withStyle("max-width:" + width + "px;min-width:" + Math.round(width * LEAST_SCALE) + "px");
    return div(drawing).withClass("canvas");
  }

  private Tone urgency(FlowGraph part) {
    return part.nodes().keySet().stream()
        .map(node -> health.states().ofNode(node).tone())
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  private Shape node(String name, String kind, Place place) {
    Verdict verdict = health.states().ofNode(name);
    int x = place.column * COLUMN;
    double y = place.centre - Layers.NODE_HEIGHT / 2.0;
    String css =
        "node "
            + verdict.tone().css()
            + (name.equals(focus) ? " focus" : lit.nodes().containsKey(name) ? "" : " aside");
    return new Shape("a", "href", Site.flow(name), "class", css)
        .tip(name + ", " + kind + ": " + verdict.label())
        .with(
            new Shape(
                "rect",
                "x",
                x,
                "y",
                y,
                "width",
                NODE_WIDTH,
                "height",
                Layers.NODE_HEIGHT,
                "rx",
                9,
                "class",
                "box"),
            Shape.label(x + 12, y + 18, "kind", Wording.capital(kind)),
            Shape.label(x + 12, y + 35, "name", Wording.cut(name, NAME_CHARACTERS)),
            new Shape("circle", "cx", x + 15, "cy", y + 50, "r", 3, "class", "dot"),
            Shape.label(x + 23, y + 54, "state", verdict.label()));
  }

  private Shape edge(Edge edge, List<Place> route) {
    StringBuilder path = new StringBuilder();
    long x = 0;
    long y = 0;
    for (Place place : route) {
      long left = (long) place.column * COLUMN;
      long level = Math.round(place.centre);
      if (path.isEmpty()) {
        path.append("M" + (left + NODE_WIDTH) + " " + level);
      } else {
        long bend = (x + left - ARROW) / 2;
        path.append(
            "C" + bend + " " + y + " " + bend + " " + level + " " + (left - ARROW) + " " + level);
        path.append(place.height == 0 ? "H" + (left + NODE_WIDTH) : "");
      }
      x = left + NODE_WIDTH;
      y = level;
    }
    String transfer = edge.transfer();
    String faded = litEdges.contains(edge) ? "" : " aside";
    Shape shape;
    if (transfer != null && edge.movesRows()) {
      Verdict verdict = health.states().ofTransfer(transfer);
      shape =
          new Shape("a", "href", Site.transfer(transfer), "class", verdict.tone().css() + faded)
              .tip("Transfer " + transfer + ": " + verdict.label())
              .with(new Shape("path", "d", path, "class", "reach"));
    } else {
      shape =
          new Shape("g", "class", (edge.movesRows() ? "staging" : "lookup") + faded)
              .tip(edge.to() + (edge.movesRows() ? " stages " : " looks up ") + edge.from());
    }
    return shape.with(
        new Shape("path", "d", path, "class", "wire"),
        new Shape("path", "d", "M" + (x - NODE_WIDTH) + " " + y + "l-8-4v8z", "class", "head"));
  }
}
