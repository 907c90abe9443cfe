package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.mapping.FlowRules;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.transfer.Dataflow;
import io.afterimage.model.Plan;
import io.afterimage.model.TransferDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a model does to the transfers, checked against the objects as they will then be. */
final class TransferPlan {
  private final Session session;
  private final Definitions definitions;
  private final Map<String, StoredObject> objects = new TreeMap<>();
  private final List<RevisedTransfer> all;
  private final List<StoredTransfer> leftOut;

  /**
   * Plans without changing anything.
   *
   * @param stores those that change
   * @param named the transfers that the model names
   */
  TransferPlan(
      Session session, Definitions definitions, List<Revised> stores, List<RevisedTransfer> named) {
    this.session = session;
    this.definitions = definitions;
    Map<String, String> renames = foresee(stores);
    leftOut =
        definitions.transfers().all().stream()
            .filter(old -> named.stream().noneMatch(one -> old.equals(one.old())))
            .toList();
    all = new ArrayList<>(named);
    leftOut.forEach(
        old -> all.add(RevisedTransfer.following(old, name -> renames.getOrDefault(name, name))));
    if (!all.isEmpty() && !(stores.isEmpty() && changes().isEmpty())) {
      check();
    }
  }

  List<Plan.Change> changes() {
    return all.stream().flatMap(one -> one.changes().stream()).toList();
  }

  /** Saves the transfers, once the objects are as planned. */
  void make(int version) {
    if (all.isEmpty()) {
      return;
    }
    definitions.current().forEach(object -> objects.put(object.name(), object));
    for (RevisedTransfer one : all) {
      if (!one.changes().isEmpty()) {
        StoredTransfer old = one.old();
        long id = old == null ? definitions.transfers().newId() : old.id();
        definitions.transfers().save(stored(id, version, one.wanted()));
      }
    }
    Dataflow.emptyAbandoned(session, definitions);
  }

  /** Notes the objects as they will be, new ones under negative ids; returns their new names. */
  private Map<String, String> foresee(List<Revised> stores) {
    definitions.current().forEach(object -> objects.put(object.name(), object));
    Map<String, String> renames = new HashMap<>();
    for (Revised store : stores) {
      StoredObject old = store.old();
      if (old != null) {
        objects.remove(old.name());
        renames.put(old.name(), store.wanted().name());
      }
    }
    for (Revised store : stores) {
      StoredObject next = store.stored(definitions, 0);
      long id = store.old() == null ? -1 - objects.size() : next.id();
      objects.put(next.name(), new StoredObject(id, 0, next.definition(), next.fields()));
    }
    return renames;
  }

  private void check() {
    Set<String> names = new HashSet<>(objects.keySet());
    List<StoredObject> after = List.copyOf(objects.values());
    List<Mapping> mappings = new ArrayList<>();
    for (RevisedTransfer one : all) {
      String name = one.wanted().name();
      if (!names.add(name)) {
        throw FlowRules.refusal(
            name + " would be the name of a transfer and of something else. Rename one");
      }
      StoredTransfer old = one.old();
      mappings.add(Mapping.of(stored(old == null ? 0 : old.id(), 0, one.wanted()), after));
    }
    Continuity continuity =
        new Continuity(
            session,
            definitions,
            Mapping.all(definitions),
            leftOut.stream().map(StoredTransfer::id).collect(Collectors.toSet()));
    mappings.forEach(continuity::check);
    FlowRules.check(mappings);
  }

  private StoredTransfer stored(long id, int version, TransferDefinition transfer) {
    return new StoredTransfer(
        id, version, transfer, idOf(transfer, transfer.from()), idOf(transfer, transfer.to()));
  }

  private long idOf(TransferDefinition transfer, String object) {
    StoredObject found = objects.get(object);
    if (found == null) {
      throw FlowRules.refusal(
          "transfer %s: there is no object %s. Define it, or name another"
              .formatted(transfer.name(), object));
    }
    return found.id();
  }
}
