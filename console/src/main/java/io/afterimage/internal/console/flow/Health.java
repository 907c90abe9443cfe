package io.afterimage.internal.console.flow;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Url;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What has run, failed or waits, from one look at the catalog. It reads no rows. */
public final class Health {
  private final Model model;
  private final FlowGraph graph;
  private final Map<String, Activity> activities;
  private final Map<String, TransferDefinition> transfers;
  private final List<ChainStatus> chains;
  private final Map<String, Long> held;
  private final List<StepRun> unsettledSteps = new ArrayList<>();
  private final Supplier<States> states;

  /** Looks at a warehouse. */
  public Health(Storage warehouse) {
    model = warehouse.model();
    graph = FlowGraph.of(model);
    activities = Maps.uniqueIndex(warehouse.monitor().objects(), Activity::object);
    transfers = Maps.uniqueIndex(model.transfers(), TransferDefinition::name);
    chains = warehouse.chains().status();
    for (ChainStatus chain : chains) {
      ChainRun run = chain.lastRun();
      if (run != null && run.state() != ChainRun.State.SUCCEEDED) {
        warehouse.chains().steps(run.id()).stream()
            .filter(Health::isUnsettled)
            .forEach(unsettledSteps::add);
      }
    }
    held = warehouse.monitor().heldRecords();
    states = Suppliers.memoize(() -> new States(this, warehouse));
  }

  /** The definitions. */
  public Model model() {
    return model;
  }

  /** What feeds what. */
  public FlowGraph graph() {
    return graph;
  }

  /** Every chain, by name. */
  public List<ChainStatus> chains() {
    return chains;
  }

  /** Every store and cube, by name. */
  public Map<String, Activity> activities() {
    return activities;
  }

  /** One store's or cube's. */
  public Activity activity(String object) {
    return activities.getOrDefault(object, new Activity(object, null, List.of(), false));
  }

  /** The transfer of this name; refused if there is none. */
  public TransferDefinition transfer(String name) {
    return findTransfer(name).orElseThrow(() -> Site.notFound("transfer " + name));
  }

  Optional<TransferDefinition> findTransfer(String name) {
    return Optional.ofNullable(transfers.get(Names.fold(name)));
  }

  /** The source of this name, if it is one. */
  public Optional<SourceDefinition> source(String name) {
    return model.sources().stream().filter(source -> source.name().equals(name)).findFirst();
  }

  /** The page of an object or a source. */
  public Url pageOf(String node) {
    return activities.containsKey(node) ? Site.object(node) : Url.of("/sources").slash(node);
  }

  /** How many records each error stack holds, where it holds any. */
  public Map<String, Long> held() {
    return held;
  }

  /**
   * The steps that did not finish in their chains' last runs, on an object or a transfer into it.
   */
  public List<StepRun> failuresOf(String object) {
    return unsettledSteps.stream()
        .filter(step -> step.state() != StepRun.State.RUNNING)
        .filter(
            step ->
                object.equals(step.target())
                    || into(object).stream()
                        .anyMatch(transfer -> transfer.name().equals(step.target())))
        .toList();
  }

  /** The transfers that fill an object. */
  public List<TransferDefinition> into(String object) {
    return model.transfers().stream().filter(transfer -> transfer.to().equals(object)).toList();
  }

  /** What all this means for each node. The first call lists the sources' folders. */
  public States states() {
    return states.get();
  }

  /** The steps on an object or a transfer that run, or did not finish in a chain's last run. */
  List<StepRun> unsettledSteps() {
    return unsettledSteps;
  }

  private static boolean isUnsettled(StepRun step) {

    return step.target() != null
        && step.kind() != ChainStep.Kind.CHAIN
        && step.kind() != ChainStep.Kind.JAVA
        && Verdict.of(step.state()).isUnsettled();
  }
}
