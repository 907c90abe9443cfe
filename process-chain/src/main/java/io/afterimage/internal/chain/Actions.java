package io.afterimage.internal.chain;

import io.afterimage.chain.StepFunction;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Names;
import io.afterimage.store.CheckResult;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Purge;
import io.afterimage.store.Storage;
import io.afterimage.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What each kind of step does to the warehouse. */
final class Actions {
  private final Storage warehouse;
  private final SourceFacts sources;
  private final Map<String, StepFunction> code = new ConcurrentHashMap<>();

  Actions(Storage warehouse, SourceFacts sources) {
    this.warehouse = warehouse;
    this.sources = sources;
  }

  void register(String name, StepFunction function) {
    code.put(Names.valid(name), function);
  }

  /** Whether a step is one transaction, so that a request of it proves it whole. */
  boolean commitsOnce(ChainStep step) {
    return switch (step.kind()) {
      case ACTIVATE, COMPRESS -> true;
      case TRANSFER -> sources.commitsOnce(targetOf(step));
      case REFRESH, PURGE, CHECK, CHAIN, JAVA -> false;
    };
  }

  /** Does one attempt's work, and returns what it has to say. */
  Optional<String> perform(Run run, ChainStep step, int attempt) throws Exception {
    List<String> notes = new ArrayList<>();
    switch (step.kind()) {
      case TRANSFER -> warehouse.transfer(targetOf(step));
      case ACTIVATE -> warehouse.standardStore(targetOf(step)).activate();
      case REFRESH -> warehouse.refresh(step.target(), false, request -> {});
      case COMPRESS -> warehouse.cube(targetOf(step)).compress();
      case PURGE -> notes.add(purge(step));
      case CHECK -> notes.addAll(check(step.target()));
      case CHAIN -> run.nest(step);
      case JAVA ->
          codeOf(step).run(new StepFunction.Call(warehouse, run.id(), attempt, run.keyOf(step)));
    }
    return notes.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", notes));
  }

  static String targetOf(ChainStep step) {
    return Objects.requireNonNull(step.target());
  }

  private String purge(ChainStep step) {
    Purge purge =
        warehouse
            .store(targetOf(step), DeltaStore.class)
            .purgeOlderThan(Objects.requireNonNull(step.olderThan()));
    return "Requests purged: "
        + purge.requests()
        + (purge.heldBy().isEmpty()
            ? "."
            : ". More is still needed by " + String.join(", ", purge.heldBy()) + ".");
  }

  private List<String> check(@Nullable String object) {
    List<String> problems = new ArrayList<>();
    List<String> omissions = new ArrayList<>();
    for (String name :
        object == null ? warehouse.stores().stream().map(Store::name).toList() : List.of(object)) {
      CheckResult result = warehouse.check(name);
      result.problems().forEach(problem -> problems.add(name + ": " + problem));
      result.omissions().forEach(omission -> omissions.add(name + ": " + omission));
    }
    if (!problems.isEmpty()) {
      throw new StepFailure("The check found damage.\n" + String.join("\n", problems));
    }
    return omissions;
  }

  private StepFunction codeOf(ChainStep step) {
    StepFunction function = code.get(targetOf(step));
    if (function == null) {
      throw new StepFailure(
          "No Java code is registered as "
              + step.target()
              + ". Resume the chain from a program that calls Chains.register first.");
    }
    return function;
  }
}
