package io.afterimage.internal.modelling;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import io.afterimage.model.Plan;
import io.afterimage.model.Plan.Action;
import io.afterimage.model.SourceDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A source's wanted definition, matched to what exists.
 *
 * @param old null for a new source
 */
record RevisedSource(@Nullable StoredSource old, SourceDefinition wanted) {
  /** Matches sources to the existing ones by names, and by what they say they were. */
  static List<RevisedSource> byName(List<SourceDefinition> wanted, List<StoredSource> existing) {
    return Renames.byName(
        wanted,
        SourceDefinition::name,
        SourceDefinition::was,
        Maps.uniqueIndex(existing, StoredSource::name),
        (old, one) ->
            new RevisedSource(
                old,
                one.was(null)
                    .fields(one.fields().stream().map(field -> field.was(null)).toList())));
  }

  /** Matches those of another version to the existing ones by id, and failing that by name. */
  static List<RevisedSource> byId(List<StoredSource> wanted, List<StoredSource> existing) {
    return Renames.byId(
        wanted,
        existing,
        StoredSource::id,
        StoredSource::name,
        (old, one) -> new RevisedSource(old, one.definition()));
  }

  /** The change that removes a source. */
  static Plan.Change dropOf(StoredSource source) {
    return new Plan.Change(source.name(), Action.DROP, null, described(source.definition()), true);
  }

  /** Says in words how the wanted definition differs from the old one. */
  List<Plan.Change> changes() {
    if (old == null) {
      return ChangeList.creating(wanted.name(), described(wanted));
    }
    SourceDefinition was = old.definition();
    ChangeList changes = new ChangeList(wanted.name());
    changes.formerly(was.name());
    for (String key : SourceDefinition.KEYS) {
      changes.set(null, key, was.settings().get(key), wanted.settings().get(key));
    }
    Map<String, FieldDefinition> before = Maps.uniqueIndex(was.fields(), FieldDefinition::name);
    Map<String, FieldDefinition> after = Maps.uniqueIndex(wanted.fields(), FieldDefinition::name);
    for (String name : Sets.union(after.keySet(), before.keySet())) {
      FieldDefinition former = before.get(name);
      FieldDefinition field = after.get(name);
      if (former != null && field != null) {
        changes.set(name, "type", former.type(), field.type());
        changes.set(name, "role", role(former), role(field));
        changes.set(name, "conversion", former.conversion(), field.conversion());
        changes.set(name, "unit", former.unit(), field.unit());
        changes.set(name, "label", former.label(), field.label());
      } else {
        String type = Objects.requireNonNull(field == null ? former : field).type().toString();
        changes.add(field == null ? Action.DROP : Action.ADD, name, type);
      }
    }
    if (changes.isEmpty()) {
      changes.set(null, "order of fields", names(was), names(wanted));
    }
    return changes.toList();
  }

  private static List<String> names(SourceDefinition source) {
    return source.fields().stream().map(FieldDefinition::name).toList();
  }

  private static String role(FieldDefinition field) {
    return Names.fold(field.role().name());
  }

  private static String described(SourceDefinition source) {
    return "source of " + source.delta() + " from " + source.origin().describe();
  }
}
