package io.afterimage.internal.console.flow;

import com.google.common.collect.Maps;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import io.afterimage.model.Check;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.MasterData;
import io.afterimage.model.Model;
import io.afterimage.model.Rule;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What feeds what.
 *
 * @param nodes what kind of thing each source and object is, by name
 */
public record FlowGraph(Map<String, String> nodes, List<Edge> edges) {
  /**
   * One way in which a node bears on another.
   *
   * @param transfer null for staging, and where a cube reads master data when it is queried
   * @param movesRows false for a lookup
   */
  public record Edge(String from, String to, @Nullable String transfer, boolean movesRows) {}

  /** The graph of a model. */
  public static FlowGraph of(Model model) {
    Map<String, String> nodes = new TreeMap<>();
    model.stores().forEach(store -> nodes.put(store.name(), kindOf(store)));
    Set<Edge> edges = new LinkedHashSet<>();
    for (SourceDefinition source : model.sources()) {
      nodes.put(source.name(), kindOf(source));
      if (source.staging() != null) {
        edges.add(new Edge(source.name(), source.staging(), null, true));
      }
    }
    for (TransferDefinition transfer : model.transfers()) {

      edges.add(new Edge(transfer.from(), transfer.to(), transfer.name(), true));
      consulted(transfer)
          .forEach(from -> edges.add(new Edge(from, transfer.to(), transfer.name(), false)));
    }
    for (StoreDefinition store : model.stores()) {
      if (store.type() == StoreType.CUBE) {
        masterDataOf(store, model)
            .forEach(from -> edges.add(new Edge(from.name(), store.name(), null, false)));
      }
    }
    return new FlowGraph(
        nodes,
        edges.stream()
            .filter(edge -> nodes.containsKey(edge.from()) && !edge.from().equals(edge.to()))
            .toList());
  }

  /** What people call an object of this kind. */
  public static String kindOf(StoreDefinition store) {
    MasterData master = store.masterData();
    if (master == null) {
      return store.type().noun();
    }
    return master.aspect() == MasterData.Aspect.RATES ? "rates" : "master data";
  }

  /** What people call a source of this kind. */
  public static String kindOf(SourceDefinition source) {
    return source.origin() instanceof FolderOrigin ? "folder" : "database";
  }

  /** The stores with master data for an object's fields. */
  public static Stream<StoreDefinition> masterDataOf(StoreDefinition object, Model model) {
    return model.stores().stream()
        .filter(
            store ->
                store.masterData() != null
                    && object.field(store.masterData().characteristic()).isPresent());
  }

  /** The edges that lead to a node, the nearest first. */
  public List<Edge> upstream(String node) {
    return follow(node, Edge::to, Edge::from);
  }

  /** The edges that lead away from a node, the nearest first. */
  public List<Edge> downstream(String node) {
    return follow(node, Edge::from, Edge::to);
  }

  /** A node with all that lies upstream and downstream of it. */
  public FlowGraph around(String node) {
    return spanning(
        node,
        Stream.concat(upstream(node).stream(), downstream(node).stream()).distinct().toList());
  }

  /** The same nodes, with only the edges along which rows move. */
  public FlowGraph withoutLookups() {
    return new FlowGraph(nodes, edges.stream().filter(Edge::movesRows).toList());
  }

  /** The parts that no edge joins. */
  public List<FlowGraph> parts() {
    MutableGraph<String> links = GraphBuilder.undirected().build();
    nodes.keySet().forEach(links::addNode);
    edges.forEach(edge -> links.putEdge(edge.from(), edge.to()));
    List<FlowGraph> parts = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String node : nodes.keySet()) {
      if (!seen.contains(node)) {
        Set<String> part = Graphs.reachableNodes(links, node);
        seen.addAll(part);
        parts.add(
            spanning(node, edges.stream().filter(edge -> part.contains(edge.from())).toList()));
      }
    }
    return parts;
  }

  private FlowGraph spanning(String node, List<Edge> some) {
    Set<String> ends = new HashSet<>(Set.of(node));
    some.forEach(edge -> ends.addAll(List.of(edge.from(), edge.to())));
    return new FlowGraph(new TreeMap<>(Maps.filterKeys(nodes, ends::contains)), some);
  }

  private List<Edge> follow(String start, Function<Edge, String> near, Function<Edge, String> far) {
    Map<String, List<Edge>> at = edges.stream().collect(Collectors.groupingBy(near));
    List<Edge> found = new ArrayList<>();
    Traverser.<String>forGraph(node -> at.getOrDefault(node, List.of()).stream().map(far).toList())
        .breadthFirst(start)
        .forEach(node -> found.addAll(at.getOrDefault(node, List.of())));
    return found;
  }

  private static List<String> consulted(TransferDefinition transfer) {
    List<String> objects = new ArrayList<>();
    for (Rule rule : transfer.map().values()) {
      if (rule instanceof Rule.Lookup lookup) {
        objects.add(
            lookup.at() == null ? lookup.in() : MasterData.Aspect.TIMED.storeOf(lookup.in()));
      } else if (rule instanceof Rule.Convert conversion) {
        objects.add(conversion.rates());
      }
    }
    for (Check check : transfer.quality().checks()) {
      if (check.demand() instanceof Check.Exists exists) {
        objects.add(exists.in());
      }
    }
    return objects;
  }
}
