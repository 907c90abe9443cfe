package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.mapping.FlowRules;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.mapping.SourceRules;
import io.afterimage.internal.transfer.Dataflow;
import io.afterimage.internal.transfer.Reload;
import io.afterimage.model.Plan;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.TransferDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a model does to the transfers, checked against the objects as they will then be. */
final class TransferPlan implements PlanPart {
  private final Session session;
  private final Definitions definitions;
  private final Map<String, Long> ids = new HashMap<>();
  private final List<RevisedTransfer> all;
  private final List<StoredTransfer> leftOut;
  private final List<Plan.Change> rebuilds = new ArrayList<>();

  /**
   * Plans without changing anything.
   *
   * @param named the transfers that the model names
   */
  TransferPlan(
      Session session, Definitions definitions, Outlook outlook, List<RevisedTransfer> named) {
    this.session = session;
    this.definitions = definitions;

    leftOut =
        definitions.transfers().all().stream()
            .filter(old -> named.stream().noneMatch(one -> old.equals(one.old())))
            .toList();
    all = new ArrayList<>(named);
    leftOut.forEach(old -> all.add(RevisedTransfer.following(old, outlook::renamed)));
    all.forEach(
        one ->
            outlook.claim(
                "transfer", one.old() == null ? null : one.old().name(), one.wanted().name()));
    if (!all.isEmpty() && (outlook.hasChanged() || !changes().isEmpty())) {
      check(outlook);
    }
  }

  @Override
  public List<Plan.Change> changes() {
    return Stream.concat(all.stream().flatMap(one -> one.changes().stream()), rebuilds.stream())
        .toList();
  }

  @Override
  public void make(int version) {
    if (all.isEmpty()) {
      return;
    }
    noteIds(definitions.current(), definitions.sources().all());
    for (RevisedTransfer one : all) {
      if (!one.changes().isEmpty()) {
        StoredTransfer old = one.old();
        long id = old == null ? definitions.transfers().newId() : old.id();
        definitions.transfers().save(stored(id, version, one.wanted()));
      }
    }
    Dataflow.emptyAbandoned(session, definitions);
  }

  private void noteIds(List<StoredObject> objects, List<StoredSource> sources) {
    objects.forEach(object -> ids.put(object.name(), object.id()));
    sources.forEach(source -> ids.put(source.name(), source.id()));
  }

  private void check(Outlook outlook) {
    List<StoredObject> after = outlook.objects();
    List<StoredSource> sources = outlook.sources();
    noteIds(after, sources);
    List<Mapping> mappings = new ArrayList<>();
    // Only these are held against the stored data, which takes statements for each.
    List<Mapping> touched = new ArrayList<>();
    for (RevisedTransfer one : all) {
      sources.forEach(source -> SourceRules.checkApart(source, one.wanted()));
      if (sources.stream().anyMatch(source -> source.name().equals(one.wanted().to()))) {
        throw FlowRules.refusal(
            "transfer %s: %s is a source, which is only read. Name a store or a cube"
                .formatted(one.wanted().name(), one.wanted().to()));
      }
      StoredTransfer old = one.old();
      Mapping mapping =
          Mapping.of(stored(old == null ? 0 : old.id(), 0, one.wanted()), after, sources);
      mappings.add(mapping);
      if (!one.changes().isEmpty() || readsOrWritesChanged(mapping, outlook)) {
        touched.add(mapping);
      }
    }
    if (!touched.isEmpty()) {
      Continuity continuity =
          new Continuity(
              session,
              definitions,
              Mapping.all(definitions),
              leftOut.stream().map(StoredTransfer::id).collect(Collectors.toSet()));
      touched.forEach(continuity::check);
    }
    FlowRules.check(mappings);
    definitions.current().stream()
        .filter(target -> touched.stream().anyMatch(one -> one.target().id() == target.id()))
        .forEach(target -> foreseeRebuild(target, mappings));
  }

  private static boolean readsOrWritesChanged(Mapping mapping, Outlook outlook) {
    return Stream.concat(
                Stream.of(mapping.source(), mapping.target()), mapping.consulted().stream())
            .map(StoredObject::name)
            .anyMatch(outlook::changes)
        || mapping.external().map(SourceDefinition::staging).filter(outlook::changes).isPresent();
  }

  private void foreseeRebuild(StoredObject target, List<Mapping> mappings) {
    // A new transfer has no id yet, and no loads.
    List<Mapping> inflow =
        mappings.stream()
            .filter(one -> one.target().id() == target.id() && one.transfer().id() != 0)
            .toList();
    Reload.due(new Work(session, target, definitions), StoreKinds.of(target), inflow)
        .ifPresent(
            reload ->
                rebuilds.add(
                    new Plan.Change(
                        inflow.get(0).target().name(),
                        Plan.Action.REBUILD,
                        null,
                        reload.describe(),
                        false)));
  }

  private StoredTransfer stored(long id, int version, TransferDefinition transfer) {
    return new StoredTransfer(
        id, version, transfer, idOf(transfer, transfer.from()), idOf(transfer, transfer.to()));
  }

  private long idOf(TransferDefinition transfer, String object) {
    Long found = ids.get(object);
    if (found == null) {
      throw FlowRules.refusal(
          "transfer %s: there is no object %s. Define it, or name another"
              .formatted(transfer.name(), object));
    }
    return found;
  }
}
