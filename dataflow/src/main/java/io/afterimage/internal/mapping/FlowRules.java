package io.afterimage.internal.mapping;

import com.google.common.collect.Multimaps;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableNetwork;
import com.google.common.graph.NetworkBuilder;
import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.source.StoredValues;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refuses a model under which a target fed by deltas could differ from its rebuild. */
public final class FlowRules {
  private FlowRules() {}

  /** Checks all transfers of a model, each alone and together. */
  public static void check(List<Mapping> all) {
    refuseCycles(all);
    for (Mapping mapping : all) {
      mapping.external().ifPresent(source -> SourceRules.check(mapping, source));
      StepLaws.check(mapping);
      new TransferRules(mapping).check();
      mapping.assignments().stream()
          .filter(one -> one.constant().isPresent())
          .forEach(one -> stored(mapping, one));
    }
    for (List<Mapping> writers :
        Multimaps.asMap(Multimaps.index(all, mapping -> mapping.target().id())).values()) {
      for (int i = 0; i < writers.size(); i++) {
        for (Mapping other : writers.subList(i + 1, writers.size())) {
          checkSharedTarget(writers.get(i), other);
        }
      }
    }
  }

  /** The refusal of a model, for a cause that ends with the way out. */
  public static ModelException refusal(String cause) {
    return new ModelException(cause + (cause.endsWith("?") ? "" : ".") + "\nNothing was changed.");
  }

  private static void refuseCycles(List<Mapping> all) {
    MutableNetwork<Long, String> flow =
        NetworkBuilder.directed().allowsParallelEdges(true).allowsSelfLoops(true).build();
    all.forEach(one -> flow.addEdge(one.source().id(), one.target().id(), one.name()));
    if (Graphs.hasCycle(flow.asGraph())) {
      throw refusal(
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
      throw refusal(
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
      throw refusal(
          "%s both load %s, where the rows would depend on which ran last. Give each its own store, or %s"
              .formatted(both, target, wayOut));
    }
    for (Assignment assignment : one.assignments()) {
      String field = assignment.field().name();
      if (assignment.overwrites() && other.assignment(field).isPresent()) {
        throw refusal(
            "%s both overwrite %s.%s, which would depend on which ran last. Give each its own field, or %s"
                .formatted(both, target, field, wayOut));
      }
    }
  }

  private static boolean keptApart(Mapping one, Mapping other) {
    for (Assignment mine : one.constantKeys()) {
      for (Assignment theirs : other.constantKeys()) {
        if (mine.field().equals(theirs.field())
            && !Objects.equals(stored(one, mine), stored(other, theirs))) {
          return true;
        }
      }
    }
    return false;
  }

  /** A constant as its field holds it; refused if it does not fit. */
  private static @Nullable Object stored(Mapping mapping, Assignment constant) {
    try {
      return new StoredValues(mapping.target().definition())
          .stored(
              constant.field().name(),
              constant.constant().orElseThrow(),
              () -> "transfer " + mapping.name(),
              "Nothing was changed.");
    } catch (RefusedException misfit) {
      throw new ModelException(String.valueOf(misfit.getMessage()));
    }
  }
}
