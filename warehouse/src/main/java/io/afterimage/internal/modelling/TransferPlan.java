package io.afterimage.internal.modelling;

import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.FlowRules;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.Plan;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.impl.DSL;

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
    definitions.current().forEach(object -> objects.put(object.name(), object));
    for (RevisedTransfer one : all) {
      if (!one.changes().isEmpty()) {
        StoredTransfer old = one.old();
        long id = old == null ? definitions.transfers().newId() : old.id();
        definitions.transfers().save(stored(id, version, one.wanted()));
      }
    }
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
        throw new ModelException(
            name + " would be the name of a transfer and of something else. Rename one");
      }
      StoredTransfer old = one.old();
      Mapping mapping = Mapping.of(stored(old == null ? 0 : old.id(), 0, one.wanted()), after);
      if (old == null) {
        refuseDouble(mapping);
      }
      mappings.add(mapping);
    }
    FlowRules.check(mappings);
    List<StoredObject> before = definitions.current();
    for (Mapping mapping : mappings) {
      refuseOwnRows(mapping, before);
      leftOut.stream()
          .filter(old -> old.id() == mapping.transfer().id())
          .forEach(old -> refuseLostField(Mapping.of(old, before), mapping));
    }
  }

  /** A renamed transfer that passed for a new one would bring all its rows a second time. */
  private void refuseDouble(Mapping created) {
    for (StoredTransfer old : leftOut) {
      if (old.sourceId() == created.source().id() && old.targetId() == created.target().id()) {
        throw new ModelException(
            "transfer %s is new, but %s already leads from %s to %s. If it is the same one, say was: %2$s; to have both, name both in the model"
                .formatted(
                    created.name(), old.name(), created.source().name(), created.target().name()));
      }
    }
  }

  private void refuseOwnRows(Mapping mapping, List<StoredObject> before) {
    long target = mapping.target().id();
    if (mapping.derives()
        && target > 0
        && definitions.transfers().into(target).stream()
            .noneMatch(old -> Mapping.of(old, before).derives())
        && holdsRows(definitions.byId(target).orElseThrow())) {
      throw new ModelException(
          "transfer %s would make %s derived, but it holds rows of its own, which a rebuild would lose. Choose another target, or first delete its rows or drop it"
              .formatted(mapping.name(), mapping.target().name()));
    }
  }

  private boolean holdsRows(StoredObject store) {
    Work work = new Work(session, store, definitions);
    return !work.requests().waiting().isEmpty()
        || work.sql()
            .fetchExists(
                DSL.selectOne()
                    .from(
                        work.table(
                            store.definition().type() == StoreType.CUBE
                                ? Part.FACTS
                                : Part.ACTIVE)));
  }

  /** A transfer that the model leaves out must go on writing what it did, from what it read. */
  private static void refuseLostField(Mapping old, Mapping next) {
    for (Assignment was : old.assignments()) {
      boolean kept =
          next.assignments().stream()
              .anyMatch(
                  now ->
                      now.field().id() == was.field().id()
                          && idsRead(next, now).equals(idsRead(old, was)));
      if (!kept) {
        throw new ModelException(
            "transfer %s writes %s.%s from %s, which the model would end. Name %1$s in the model too, with the rules that it is to have, or drop it first"
                .formatted(old.name(), old.target().name(), was.field().name(), old.rule(was)));
      }
    }
  }

  private static List<Integer> idsRead(Mapping mapping, Assignment assignment) {
    return assignment.value().reads().stream()
        .map(name -> mapping.source().field(name).id())
        .toList();
  }

  private StoredTransfer stored(long id, int version, TransferDefinition transfer) {
    return new StoredTransfer(
        id, version, transfer, idOf(transfer, transfer.from()), idOf(transfer, transfer.to()));
  }

  private long idOf(TransferDefinition transfer, String object) {
    StoredObject found = objects.get(object);
    if (found == null) {
      throw new ModelException(
          "transfer %s: there is no object %s. Define it, or name another"
              .formatted(transfer.name(), object));
    }
    return found.id();
  }
}
