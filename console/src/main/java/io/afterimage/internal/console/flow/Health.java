package io.afterimage.internal.console.flow;

import com.google.common.collect.Maps;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Monitor.Taker;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where every object and transfer stands, from one look at the catalog. It reads no rows. */
public final class Health {
  private static final Verdict CURRENT = new Verdict(Tone.GOOD, "Up to date");

  private final Model model;
  private final FlowGraph graph;
  private final Map<String, Activity> activities;
  private final Map<String, TransferDefinition> transfers;
  private final List<ChainStatus> chains;
  private final Map<String, Long> held;
  private final List<StepRun> failedSteps = new ArrayList<>();

  /** The most urgent that is wrong with each object or transfer. The two share no name. */
  private final Map<String, Verdict> troubles = new HashMap<>();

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
        warehouse.chains().steps(run.id()).forEach(this::noteStep);
      }
    }
    held = warehouse.monitor().heldRecords();
    held.forEach(
        (transfer, records) ->
            note(transfer, new Verdict(Tone.WARN, Wording.count(records, "record") + " held")));
    activities.values().forEach(activity -> activity.backlogs().forEach(this::noteBacklog));
    FlowGraph rows = graph.withoutLookups();
    Verdict stale = new Verdict(Tone.BUSY, "Waits on upstream");
    Map.copyOf(troubles)
        .forEach(
            (name, trouble) -> {
              // Held records stop nothing: the rest of the load goes on.
              if (trouble.tone() != Tone.WARN && activities.containsKey(name)) {
                rows.downstream(name).forEach(edge -> troubles.putIfAbsent(edge.to(), stale));
              }
            });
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
    return activities.getOrDefault(object, new Activity(object, null, List.of()));
  }

  /** The transfer of this name; refused if there is none. */
  public TransferDefinition transfer(String name) {
    return Optional.ofNullable(transfers.get(Names.fold(name)))
        .orElseThrow(() -> Site.notFound("transfer " + name));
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
    return failedSteps.stream()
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

  /** The state of an object or a source. */
  public Verdict ofNode(String name) {
    Activity activity = activities.get(name);
    if (activity == null) {
      return new Verdict(Tone.IDLE, "Source");
    }
    return troubles.getOrDefault(
        name, activity.last() == null ? new Verdict(Tone.IDLE, "Never loaded") : CURRENT);
  }

  /** The state of a transfer. */
  public Verdict ofTransfer(String name) {
    return troubles.getOrDefault(name, new Verdict(Tone.GOOD, "No known backlog"));
  }

  private void noteStep(StepRun step) {
    Verdict verdict = Verdict.of(step.state());
    if (step.target() != null
        && step.kind() != ChainStep.Kind.CHAIN
        && step.kind() != ChainStep.Kind.JAVA
        && (verdict.tone() == Tone.BAD || verdict.tone() == Tone.BUSY)) {
      note(step.target(), verdict);
      if (verdict.tone() == Tone.BAD) {
        failedSteps.add(step);
      }
    }
  }

  private void noteBacklog(Backlog backlog) {
    if (backlog.taker() == Taker.ACTIVATION) {
      note(
          backlog.name(),
          new Verdict(Tone.BUSY, Wording.count(backlog.requests(), "load") + " waiting"));
    } else if (backlog.taker() == Taker.TRANSFER) {
      note(backlog.name(), new Verdict(Tone.BUSY, "Behind its source"));
    }
  }

  /** What is wrong with a transfer is wrong with its target. */
  private void note(String name, Verdict verdict) {
    troubles.merge(
        name, verdict, (first, next) -> next.tone().compareTo(first.tone()) < 0 ? next : first);
    TransferDefinition transfer = transfers.get(name);
    if (transfer != null) {
      note(transfer.to(), verdict);
    }
  }
}
