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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Says in words how a wanted definition differs from the old one. */
final class Differences {
  private final String store;
  private final boolean holdsData;
  private final List<Plan.Change> changes = new ArrayList<>();

  private Differences(String store, boolean holdsData) {
    this.store = store;
    this.holdsData = holdsData;
  }

  /** The changes; none if the two are the same. */
  static List<Plan.Change> of(Revised revised, boolean holdsData) {
    StoreDefinition wanted = revised.wanted();
    Differences differences = new Differences(wanted.name(), holdsData);
    StoredObject old = revised.old();
    if (old == null) {
      differences.add(
          Action.CREATE,
          null,
          wanted.type().noun()
              + " with "
              + wanted.fields().size()
              + (wanted.fields().size() == 1 ? " field" : " fields"));
    } else {
      differences.compare(old, revised);
    }
    return differences.changes;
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

  /** A changed setting in words. */
  static String setting(String name, @Nullable Object was, @Nullable Object wanted) {
    return name + ": " + Objects.toString(was, "none") + " to " + Objects.toString(wanted, "none");
  }

  private void compare(StoredObject old, Revised revised) {
    StoreDefinition was = old.definition();
    StoreDefinition wanted = revised.wanted();
    if (!was.name().equals(wanted.name())) {
      add(Action.RENAME, null, "was " + was.name());
    }
    set(null, "type", was.type(), wanted.type());
    set(null, "sequence", renamed(revised, was.sequence()), wanted.sequence());
    set(null, "keep_loads", was.keepLoads(), wanted.keepLoads());
    set(
        null,
        "semantic_key",
        was.semanticKey().stream().map(name -> renamed(revised, name)).toList(),
        wanted.semanticKey());
    set(null, "unique", was.unique(), wanted.unique());
    set(null, "delta", was.delta(), wanted.delta());
    set(null, "master data", aspect(was), aspect(wanted));
    set(null, "label", was.label(), wanted.label());
    compareAggregates(was, revised);
    for (FieldDefinition field : wanted.fields()) {
      StoredField former = revised.continued().get(field.name());
      if (former == null) {
        add(Action.ADD, field.name(), field.type().toString());
      } else {
        compare(former.definition(), field, revised);
      }
    }
    revised
        .dropped()
        .forEach(
            field ->
                changes.add(
                    new Plan.Change(
                        store, Action.DROP, field.name(), field.type().toString(), holdsData)));
    set(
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
      add(Action.RENAME, field, "was " + was.name());
    }
    if (!was.type().equals(wanted.type())) {
      add(
          holds(wanted.type(), was.type()) ? Action.WIDEN : Action.NARROW,
          field,
          was.type() + " to " + wanted.type());
    }
    set(field, "role", Names.fold(was.role().name()), Names.fold(wanted.role().name()));
    set(field, "update", was.update(), wanted.update());
    set(field, "conversion", was.conversion(), wanted.conversion());
    set(field, "unit", renamed(revised, was.unit()), wanted.unit());
    set(field, "stock", renamed(revised, was.stock()), wanted.stock());
    set(field, "label", was.label(), wanted.label());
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
      set(
          null,
          "aggregate " + aggregate.name(),
          before.remove(aggregate.name()),
          aggregate.levelNames());
    }
    before.forEach((name, levels) -> set(null, "aggregate " + name, levels, null));
  }

  private static MasterData.@Nullable Aspect aspect(StoreDefinition store) {
    MasterData masterData = store.masterData();
    return masterData == null ? null : masterData.aspect();
  }

  private void set(
      @Nullable String field, String setting, @Nullable Object was, @Nullable Object wanted) {
    if (!Objects.equals(was, wanted)) {
      add(Action.SET, field, setting(setting, was, wanted));
    }
  }

  private void add(Action action, @Nullable String field, String detail) {
    changes.add(new Plan.Change(store, action, field, detail, false));
  }
}
