package io.afterimage.internal.transfer;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.mapping.Mapping;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/** The order of a refresh: each object after those that it reads, and the others side by side. */
final class Refresh {
  private static final int THREADS =
      Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));

  /** Edges lead from an object to those that it reads. */
  private final MutableGraph<Long> reads = GraphBuilder.directed().build();

  Refresh(List<StoredObject> objects, List<Mapping> mappings) {
    objects.forEach(object -> reads.addNode(object.id()));
    mappings.stream()
        .filter(mapping -> mapping.external().isEmpty())
        .forEach(mapping -> reads.putEdge(mapping.target().id(), mapping.source().id()));
    for (Mapping mapping : mappings) {

      for (StoredObject consulted : mapping.consulted()) {
        // A lookup in the target, or further down, reads that as it was before.
        if (!Graphs.reachableNodes(reads, consulted.id()).contains(mapping.target().id())) {
          reads.putEdge(mapping.target().id(), consulted.id());
        }
      }
    }
  }

  /**
   * Runs a step for some objects and all that they read. After a failure, what lies downstream of
   * it is left out, the rest is finished, and the first failure is thrown.
   */
  void run(List<Long> objects, LongConsumer step) {
    Map<Long, CompletableFuture<Void>> steps = new LinkedHashMap<>();
    try (Workers workers = new Workers("afterimage-refresh", THREADS)) {
      for (long object : Traverser.forGraph(reads).depthFirstPostOrder(objects)) {
        steps.put(
            object,
            allOf(reads.successors(object).stream().map(steps::get).toList())
                .thenRunAsync(() -> step.accept(object), workers));
      }
      allOf(steps.values()).exceptionally(failure -> null).join();
    }
    steps.values().forEach(Futures::resultOf);
  }

  private static CompletableFuture<Void> allOf(Collection<? extends CompletableFuture<?>> steps) {
    return CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new));
  }
}
