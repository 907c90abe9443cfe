package io.afterimage.internal.mapping;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Multimaps;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableNetwork;
import com.google.common.graph.NetworkBuilder;
import io.afterimage.error.ModelException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Refuses a model under which a target fed by deltas could differ from its rebuild. */
public final class FlowRules {
  private FlowRules() {}

  /** Checks all transfers of a model, each alone and together. */
  public static void check(List<Mapping> all) {
    refuseCycles(all);
    all.forEach(mapping -> new TransferRules(mapping).check());
    for (List<Mapping> writers :
        Multimaps.asMap(Multimaps.index(all, mapping -> mapping.target().id())).values()) {
      for (int i = 0; i < writers.size(); i++) {
        for (Mapping other : writers.subList(i + 1, writers.size())) {
          checkSharedTarget(writers.get(i), other);
        }
      }
    }
  }

  private static void refuseCycles(List<Mapping> all) {
    MutableNetwork<Long, String> flow =
        NetworkBuilder.directed().allowsParallelEdges(true).allowsSelfLoops(true).build();
    all.forEach(one -> flow.addEdge(one.source().id(), one.target().id(), one.name()));
    if (Graphs.hasCycle(flow.asGraph())) {
      throw new ModelException(
          "a cycle of transfers would feed an object with its own rows: "
              + all.stream()
                  .filter(
                      one ->
                          Graphs.reachableNodes(flow.asGraph(), one.target().id())
                              .contains(one.source().id()))
                  .map(
                      one ->
                          "%s (%s to %s)"
                              .formatted(one.name(), one.source().name(), one.target().name()))
                  .collect(Collectors.joining(", "))
              + ". Remove one, or lead it into another object");
    }
  }

  private static void checkSharedTarget(Mapping one, Mapping other) {
    String both = "transfers " + one.name() + " and " + other.name();
    String target = one.target().name();
    if (one.derives() != other.derives()) {
      throw new ModelException(
          "%s both fill %s, but only %s reads a change log, and what is derived from one takes no other rows. Lead %s through a standard store of its own"
              .formatted(
                  both,
                  target,
                  (one.derives() ? one : other).name(),
                  (one.derives() ? other : one).name()));
    }
    if (one.target().keyFields().isEmpty() || keptApart(one, other)) {
      return;
    }
    String wayOut = "add a key field that each sets to a constant of its own";
    if (!one.derives()) {
      throw new ModelException(
          "%s both load %s, where the rows would depend on which ran last. Give each its own store, or %s"
              .formatted(both, target, wayOut));
    }
    for (Assignment assignment : one.assignments()) {
      String field = assignment.field().name();
      if (assignment.overwrites() && other.assignment(field).isPresent()) {
        throw new ModelException(
            "%s both overwrite %s.%s, which would depend on which ran last. Give each its own field, or %s"
                .formatted(both, target, field, wayOut));
      }
    }
  }

  private static boolean keptApart(Mapping one, Mapping other) {
    for (Assignment mine : one.constantKeys()) {
      for (Assignment theirs : other.constantKeys()) {
        if (mine.field().equals(theirs.field()) && !stored(mine).equals(stored(theirs))) {
          return true;
        }
      }
    }
    return false;
  }

  /** A constant key in a form that is equal for two that the target stores as one. */
  private static Object stored(Assignment key) {
    Object constant = key.constant().orElseThrow();
    if (constant instanceof String text) {
      String code = CharMatcher.is(' ').trimFrom(text);
      return switch (key.field().definition().conversion()) {
        case NONE -> code;
        case UPPER -> code.toUpperCase(Locale.ROOT);
        case ALPHA -> CharMatcher.is('0').trimLeadingFrom(code);
      };
    }
    return constant instanceof Number number
        ? new BigDecimal(number.toString()).stripTrailingZeros()
        : constant;
  }
}
