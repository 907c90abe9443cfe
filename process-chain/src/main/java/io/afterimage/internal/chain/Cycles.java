package io.afterimage.internal.chain;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import io.afterimage.error.ModelException;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import java.util.ArrayList;
import java.util.List;

/** Refuses chains that could never end. */
public final class Cycles {
  private Cycles() {}

  /** An edge of a graph, and how a refusal names it. */
  private record Wait(String from, String on, String words) {}

  /** Refuses steps that wait for each other, naming each. */
  public static ChainDefinition refuseWithin(ChainDefinition chain) {
    List<Wait> waits = new ArrayList<>();
    for (ChainStep step : chain.steps()) {
      for (String earlier : step.links().keySet()) {
        waits.add(new Wait(step.name(), earlier, step.name() + " follows " + earlier));
      }
    }
    refuse(waits, "chain " + chain.name() + " has a cycle of steps: %s. Remove one of these links");
    return chain;
  }

  /** Refuses chains that run each other, naming each step that does. */
  public static void refuseBetween(List<ChainDefinition> chains) {
    List<Wait> waits = new ArrayList<>();
    for (ChainDefinition chain : chains) {
      for (ChainStep step : chain.steps()) {
        if (step.kind() == ChainStep.Kind.CHAIN) {
          String other = Actions.targetOf(step);
          waits.add(
              new Wait(chain.name(), other, chain.name() + "." + step.name() + " runs " + other));
        }
      }
    }
    refuse(waits, "a cycle of chains would never end: %s. Remove one of these steps");
  }

  private static void refuse(List<Wait> waits, String message) {
    MutableGraph<String> graph = GraphBuilder.directed().allowsSelfLoops(true).build();
    waits.forEach(wait -> graph.putEdge(wait.from(), wait.on()));
    if (Graphs.hasCycle(graph)) {
      List<String> onCycle =
          waits.stream()
              .filter(wait -> Graphs.reachableNodes(graph, wait.on()).contains(wait.from()))
              .map(Wait::words)
              .toList();
      throw new ModelException(message.formatted(String.join(", ", onCycle)));
    }
  }
}
