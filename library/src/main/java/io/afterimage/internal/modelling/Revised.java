package io.afterimage.internal.modelling;

import com.google.common.collect.Maps;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.StoreDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A store's wanted definition, matched to what exists.
 *
 * @param old null for a new store
 * @param continued for each wanted field that continues an old one, by name, that field
 */
record Revised(
    @Nullable StoredObject old, StoreDefinition wanted, Map<String, StoredField> continued) {

  /** Matches a model to the existing objects by names, and by what they say they were. */
  static List<Revised> byName(Model model, List<StoredObject> existing) {
    Map<String, StoredObject> objects = Maps.uniqueIndex(existing, StoredObject::name);
    Map<String, String> matches =
        Renames.match(
            formerNames(model.stores(), StoreDefinition::name, StoreDefinition::was),
            objects.keySet());
    return model.stores().stream()
        .map(store -> byName(objects.get(matches.getOrDefault(store.name(), "")), store))
        .toList();
  }

  /**
   * Matches the objects of another version to the existing ones by id, and failing that by name.
   */
  static List<Revised> byId(List<StoredObject> wanted, List<StoredObject> existing) {
    Set<Long> wantedIds = wanted.stream().map(StoredObject::id).collect(Collectors.toSet());
    List<Revised> all = new ArrayList<>();
    for (StoredObject store : wanted) {
      all.add(
          existing.stream()
              .filter(other -> other.id() == store.id())
              .findFirst()
              .map(old -> byId(old, store))
              .orElseGet(
                  () ->
                      byName(
                          existing.stream()
                              .filter(
                                  other ->
                                      other.name().equals(store.name())
                                          && !wantedIds.contains(other.id()))
                              .findFirst()
                              .orElse(null),
                          store.definition())));
    }
    return all;
  }

  /** The old fields that no wanted one continues. */
  List<StoredField> dropped() {
    return old == null
        ? List.of()
        : old.fields().stream().filter(field -> !continued.containsValue(field)).toList();
  }

  /** The wanted definition with its ids, as of a version of the model. */
  StoredObject stored(Definitions definitions, int version) {
    long id = old == null ? definitions.newObjectId() : old.id();
    int nextField = definitions.newFieldId(id);
    List<StoredField> fields = new ArrayList<>();
    for (FieldDefinition field : wanted.fields()) {
      StoredField former = continued.get(field.name());
      fields.add(new StoredField(former == null ? nextField++ : former.id(), field));
    }
    return new StoredObject(id, version, wanted, List.copyOf(fields));
  }

  private static Revised byName(@Nullable StoredObject old, StoreDefinition wanted) {
    Map<String, StoredField> continued = new HashMap<>();
    if (old != null) {
      Renames.match(
              formerNames(wanted.fields(), FieldDefinition::name, FieldDefinition::was),
              Set.copyOf(old.definition().fieldNames()))
          .forEach((name, former) -> continued.put(name, old.field(former)));
    }
    return new Revised(old, wanted, continued);
  }

  private static Revised byId(StoredObject old, StoredObject wanted) {
    Map<String, StoredField> continued = new HashMap<>();
    wanted
        .fields()
        .forEach(
            field -> old.field(field.id()).ifPresent(same -> continued.put(field.name(), same)));
    for (StoredField field : old.fields()) {
      if (wanted.field(field.id()).isEmpty()
          && wanted.definition().field(field.name()).isPresent()) {
        continued.putIfAbsent(field.name(), field);
      }
    }
    return new Revised(old, wanted.definition(), continued);
  }

  static <T> Map<String, Optional<String>> formerNames(
      List<T> items, Function<T, String> name, Function<T, @Nullable String> was) {
    Map<String, Optional<String>> names = new LinkedHashMap<>();
    items.forEach(item -> names.put(name.apply(item), Optional.ofNullable(was.apply(item))));
    return names;
  }
}
