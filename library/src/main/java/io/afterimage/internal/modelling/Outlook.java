package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.mapping.FlowRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The model as a plan will leave it, filled in part by part, so that each part is checked against
 * those before it. What is new has a negative id.
 */
final class Outlook {
  private final Map<String, StoredObject> objects = new TreeMap<>();
  private final List<StoredSource> sources = new ArrayList<>();
  private final Map<String, String> renames = new HashMap<>();
  private final Map<String, String> kinds = new HashMap<>();
  private final Set<String> changed = new HashSet<>();

  /** Starts with the objects, some of which change. */
  Outlook(Definitions definitions, List<Revised> changing) {
    changing.forEach(store -> changed.add(store.wanted().name()));
    definitions.current().forEach(object -> objects.put(object.name(), object));
    for (Revised store : changing) {
      StoredObject old = store.old();
      if (old != null) {
        objects.remove(old.name());
        renames.put(old.name(), store.wanted().name());
      }
    }
    for (Revised store : changing) {
      StoredObject next = store.stored(definitions, 0);
      long id = store.old() == null ? newId() : next.id();
      objects.put(next.name(), new StoredObject(id, 0, next.definition(), next.fields()));
    }
    objects.keySet().forEach(name -> kinds.put(name, "object"));
  }

  /** Adds a source. */
  void add(RevisedSource source) {
    StoredSource old = source.old();
    claim("source", old == null ? null : old.name(), source.wanted().name());
    sources.add(new StoredSource(old == null ? newId() : old.id(), 0, source.wanted()));
    if (!source.changes().isEmpty()) {
      changed.add(source.wanted().name());
    }
  }

  /** Takes a name for a kind of definition; refused if anything else has it. */
  void claim(String kind, String name) {
    if (kinds.putIfAbsent(name, kind) != null) {
      throw FlowRules.refusal(
          name + " would be the name of a " + kind + " and of something else. Rename one");
    }
  }

  /** The same for a definition that may have had another name. */
  void claim(String kind, @Nullable String formerName, String name) {
    claim(kind, name);
    if (formerName != null) {
      renames.put(formerName, name);
    }
  }

  /** Whether this kind of definition has taken the name. */
  boolean has(String kind, String name) {
    return kind.equals(kinds.get(name));
  }

  List<StoredObject> objects() {
    return List.copyOf(objects.values());
  }

  List<StoredSource> sources() {
    return List.copyOf(sources);
  }

  /** What something will be called. */
  String renamed(String name) {
    return renames.getOrDefault(name, name);
  }

  /** Whether any object or source changes. */
  boolean hasChanged() {
    return !changed.isEmpty();
  }

  /** Whether the object or source that will have this name is new or changes. */
  boolean changes(String name) {
    return changed.contains(name);
  }

  private long newId() {
    return -1L - objects.size() - sources.size();
  }
}
