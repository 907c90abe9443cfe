package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.model.Aggregate;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import io.afterimage.model.Names;
import io.afterimage.model.Plan;
import io.afterimage.model.Plan.Action;
import io.afterimage.model.StoreDefinition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Says in words how a wanted definition differs from the old one. */
final class Differences {
  private final boolean holdsData;
  private final ChangeList changes;

  private Differences(String store, boolean holdsData) {
    this.changes = new ChangeList(store);
    this.holdsData = holdsData;
  }

  /** The changes; none if the two are the same. */
  static List<Plan.Change> of(Revised revised, boolean holdsData) {
    StoreDefinition wanted = revised.wanted();
    Differences differences = new Differences(wanted.name(), holdsData);
    StoredObject old = revised.old();
    if (old == null) {
      differences.changes.add(
          Action.CREATE,
          null,
          wanted.type().noun()
              + " with "
              + wanted.fields().size()
              + (wanted.fields().size() == 1 ? " field" : " fields"));
    } else {
      differences.compare(old, revised);
    }
    return differences.changes.toList();
  }

  /** Whether one type holds every value of another, unchanged. */
  static boolean holds(FieldType wide, FieldType narrow) {
    if (wide.isExactNumber() && narrow.isExactNumber()) {
      BigDecimal largest =
          narrow.kind() == FieldType.Kind.DECIMAL || wide.equals(narrow)
              ? narrow.largest()
              : narrow.largest().add(BigDecimal.ONE);
      return wide.scale() >= narrow.scale() && wide.largest().compareTo(largest) >= 0;
    }
    if (narrow.kind() == FieldType.Kind.CODE && wide.isText()) {
      return wide.kind() == FieldType.Kind.TEXT || wide.size() >= narrow.size();
    }
    return wide.equals(narrow);
  }

  /** What an old field is called now; null stays null. */
  static @Nullable String renamed(Revised revised, @Nullable String oldName) {
    return revised.continued().entrySet().stream()
        .filter(entry -> entry.getValue().name().equals(oldName))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(oldName == null ? null : oldName + " (dropped)");
  }

  private void compare(StoredObject old, Revised revised) {
    StoreDefinition was = old.definition();
    StoreDefinition wanted = revised.wanted();
    changes.formerly(was.name());
    changes.set(null, "type", was.type(), wanted.type());
    changes.set(null, "sequence", renamed(revised, was.sequence()), wanted.sequence());
    changes.set(null, "keep_loads", was.keepLoads(), wanted.keepLoads());
    changes.set(
        null,
        "semantic_key",
        was.semanticKey().stream().map(name -> renamed(revised, name)).toList(),
        wanted.semanticKey());
    changes.set(null, "unique", was.unique(), wanted.unique());
    changes.set(null, "delta", was.delta(), wanted.delta());
    changes.set(null, "master data", aspect(was), aspect(wanted));
    changes.set(null, "label", was.label(), wanted.label());
    compareAggregates(was, revised);
    for (FieldDefinition field : wanted.fields()) {
      StoredField former = revised.continued().get(field.name());
      if (former == null) {
        changes.add(Action.ADD, field.name(), field.type().toString());
      } else {
        compare(former.definition(), field, revised);
      }
    }
    revised
        .dropped()
        .forEach(
            field -> changes.add(Action.DROP, field.name(), field.type().toString(), holdsData));
    changes.set(
        null,
        "order of fields",
        old.fields().stream()
            .filter(revised.continued()::containsValue)
            .map(field -> renamed(revised, field.name()))
            .toList(),
        wanted.fieldNames().stream().filter(revised.continued()::containsKey).toList());
  }

  private void compare(FieldDefinition was, FieldDefinition wanted, Revised revised) {
    String field = wanted.name();
    if (!was.name().equals(field)) {
      changes.add(Action.RENAME, field, "was " + was.name());
    }
    if (!was.type().equals(wanted.type())) {
      changes.add(
          holds(wanted.type(), was.type()) ? Action.WIDEN : Action.NARROW,
          field,
          was.type() + " to " + wanted.type());
    }
    changes.set(field, "role", Names.fold(was.role().name()), Names.fold(wanted.role().name()));
    changes.set(field, "update", was.update(), wanted.update());
    changes.set(field, "conversion", was.conversion(), wanted.conversion());
    changes.set(field, "unit", renamed(revised, was.unit()), wanted.unit());
    changes.set(field, "stock", renamed(revised, was.stock()), wanted.stock());
    changes.set(field, "label", was.label(), wanted.label());
  }

  private void compareAggregates(StoreDefinition was, Revised revised) {
    Map<String, List<String>> before = new TreeMap<>();
    for (Aggregate aggregate : was.aggregates()) {
      before.put(
          aggregate.name(),
          aggregate.levels().stream()
              .map(
                  level ->
                      renamed(revised, level.dimension())
                          + (level.part() == null ? "" : "." + level.part()))
              .toList());
    }
    for (Aggregate aggregate : revised.wanted().aggregates()) {
      changes.set(
          null,
          "aggregate " + aggregate.name(),
          before.remove(aggregate.name()),
          aggregate.levelNames());
    }
    before.forEach((name, levels) -> changes.set(null, "aggregate " + name, levels, null));
  }

  private static MasterData.@Nullable Aspect aspect(StoreDefinition store) {
    MasterData masterData = store.masterData();
    return masterData == null ? null : masterData.aspect();
  }
}
