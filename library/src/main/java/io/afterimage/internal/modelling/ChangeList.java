package io.afterimage.internal.modelling;

import io.afterimage.model.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The changes of a plan to one definition, as they are found. */
final class ChangeList {
  private final String name;
  private final List<Plan.Change> changes = new ArrayList<>();

  ChangeList(String name) {
    this.name = name;
  }

  /** The one change that makes a definition. */
  static List<Plan.Change> creating(String name, String detail) {
    ChangeList changes = new ChangeList(name);
    changes.add(Plan.Action.CREATE, null, detail);
    return changes.toList();
  }

  /** Notes a rename, if the definition had another name. */
  void formerly(String formerName) {
    if (!formerName.equals(name)) {
      add(Plan.Action.RENAME, null, "was " + formerName);
    }
  }

  /** Notes a setting of the definition or of one of its parts, if it differs. */
  void set(@Nullable String part, String setting, @Nullable Object was, @Nullable Object now) {
    if (!Objects.equals(was, now)) {
      add(
          Plan.Action.SET,
          part,
          setting + ": " + Objects.toString(was, "none") + " to " + Objects.toString(now, "none"));
    }
  }

  void add(Plan.Action action, @Nullable String part, String detail) {
    add(action, part, detail, false);
  }

  void add(Plan.Action action, @Nullable String part, String detail, boolean losesData) {
    changes.add(new Plan.Change(name, action, part, detail, losesData));
  }

  boolean isEmpty() {
    return changes.isEmpty();
  }

  List<Plan.Change> toList() {
    return List.copyOf(changes);
  }
}
