package io.afterimage.internal.console.flow;

import com.google.common.collect.Lists;
import com.google.common.graph.Graph;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import io.afterimage.internal.console.flow.FlowGraph.Edge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lays a graph out in columns, so that edges run to the right and seldom cross. An edge that spans
 * several columns gets a thin place of its own in each, and so never runs behind a node.
 */
final class Layers {
  static final int NODE_HEIGHT = 66;
  private static final int GAP = 16;
  private static final int SWEEPS = 5;

  private final Map<String, Place> nodes = new LinkedHashMap<>();
  private final Map<Edge, List<Place>> routes = new LinkedHashMap<>();
  private final List<List<Place>> columns = new ArrayList<>();

  /** A node, or a point that an edge passes. */
  static final class Place {
    final int column;
    final int height;
    double centre;
    private final List<Place> left = new ArrayList<>();
    private final List<Place> right = new ArrayList<>();

    private Place(int column, int height) {
      this.column = column;
      this.height = height;
    }
  }

  Layers(FlowGraph graph) {
    // Lookups may form a cycle. The edge that would close one is left out.
    MutableGraph<String> order = GraphBuilder.directed().build();
    graph.nodes().keySet().forEach(order::addNode);
    List<Edge> forward = new ArrayList<>();
    for (Edge edge :
        graph.edges().stream().sorted(Comparator.comparing(one -> !one.movesRows())).toList()) {
      if (edge.movesRows() || !Graphs.reachableNodes(order, edge.to()).contains(edge.from())) {
        order.putEdge(edge.from(), edge.to());
        forward.add(edge);
      }
    }
    columnsOf(order).forEach((node, column) -> nodes.put(node, place(column, NODE_HEIGHT)));
    forward.forEach(this::route);
    columns.forEach(column -> settle(column, place -> List.of()));
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      Lists.reverse(columns).forEach(column -> settle(column, place -> place.right));
      columns.forEach(column -> settle(column, place -> place.left));
    }
    double top = places().mapToDouble(place -> place.centre - place.height / 2.0).min().orElse(0);
    places().forEach(place -> place.centre -= top);
  }

  Map<String, Place> nodes() {
    return nodes;
  }

  /** The places that each edge joins, from left to right. */
  Map<Edge, List<Place>> routes() {
    return routes;
  }

  int width() {
    return columns.size();
  }

  double height() {
    return places().mapToDouble(place -> place.centre + place.height / 2.0).max().orElse(0);
  }

  /** Each node right of all that feed it; one that nothing feeds, next to its first reader. */
  private static Map<String, Integer> columnsOf(Graph<String> order) {
    Map<String, Integer> columns = new TreeMap<>();
    for (String node :
        Traverser.<String>forGraph(order::predecessors).depthFirstPostOrder(order.nodes())) {
      columns.put(
          node,
          order.predecessors(node).stream()
              .mapToInt(from -> columns.getOrDefault(from, 0) + 1)
              .max()
              .orElse(0));
    }
    for (String node : order.nodes()) {
      if (order.inDegree(node) == 0) {
        columns.put(
            node,
            order.successors(node).stream()
                .mapToInt(to -> columns.getOrDefault(to, 1) - 1)
                .min()
                .orElse(0));
      }
    }
    return columns;
  }

  private Place place(int column, int height) {
    while (columns.size() <= column) {
      columns.add(new ArrayList<>());
    }
    Place place = new Place(column, height);
    columns.get(column).add(place);
    return place;
  }

  private void route(Edge edge) {
    Place last = Objects.requireNonNull(nodes.get(edge.from()));
    Place end = Objects.requireNonNull(nodes.get(edge.to()));
    List<Place> route = new ArrayList<>(List.of(last));
    while (last != end) {
      Place next = last.column + 1 == end.column ? end : place(last.column + 1, 0);
      last.right.add(next);
      next.left.add(last);
      route.add(next);
      last = next;
    }
    routes.put(edge, route);
  }

  /** Moves each place level with its neighbours. Those that would overlap move as one block. */
  private static void settle(List<Place> column, Function<Place, List<Place>> neighbours) {
    for (Place place : column) {
      place.centre =
          neighbours.apply(place).stream()
              .mapToDouble(other -> other.centre)
              .average()
              .orElse(place.centre);
    }
    column.sort(Comparator.comparingDouble(place -> place.centre));
    Deque<Block> blocks = new ArrayDeque<>();
    for (Place place : column) {
      Block block = new Block(1, place.centre - place.height / 2.0, place.height + GAP);
      while (!blocks.isEmpty() && blocks.getLast().top + blocks.getLast().height > block.top) {
        block = blocks.removeLast().joined(block);
      }
      blocks.add(block);
    }
    Iterator<Place> places = column.iterator();
    for (Block block : blocks) {
      double top = block.top;
      for (int i = 0; i < block.places; i++) {
        Place place = places.next();
        place.centre = top + place.height / 2.0;
        top += place.height + GAP;
      }
    }
  }

  private Stream<Place> places() {
    return columns.stream().flatMap(List::stream);
  }

  private record Block(int places, double top, double height) {
    /** Both, where their places lie on average as near as can be to where they wanted to. */
    Block joined(Block below) {
      int all = places + below.places;
      return new Block(
          all, (top * places + (below.top - height) * below.places) / all, height + below.height);
    }
  }
}
