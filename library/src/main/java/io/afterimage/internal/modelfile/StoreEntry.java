package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * One store. Its rules are those of {@link StoreDefinition}; this finds the line that breaks one.
 */
final class StoreEntry {
  private static final String[] KEYS = {
    "type",
    "key",
    "fields",
    "figures",
    "sequence",
    "keep_loads",
    "semantic_key",
    "unique",
    "delta",
    "was",
    "label"
  };

  /** The settings that a rule can refuse, each after those that it needs. */
  private static final List<String> CHECKED =
      List.of("label", "sequence", "keep_loads", "semantic_key", "unique", "delta");

  private final String name;
  private final Place place;
  private final YamlSettings settings;
  private final StoreType type;
  private final List<FieldDefinition> fields = new ArrayList<>();
  private final Map<String, Place> fieldPlaces = new HashMap<>();

  StoreEntry(String key, YamlValue value) {
    place = value.place();
    name = place.check(() -> Names.valid(key));
    settings = value.settings("store " + name, KEYS);
    type =
        settings
            .read(
                "type",
                (kind, what) ->
                    kind.choice(
                        what,
                        StoreType.STANDARD,
                        StoreType.WRITE_OPTIMIZED,
                        StoreType.DIRECT_UPDATE))
            .orElse(StoreType.STANDARD);
  }

  StoreDefinition read() {
    for (Role role : Role.values()) {
      settings
          .read(listOf(role), YamlValue::entries)
          .orElse(Map.of())
          .forEach((key, value) -> add(FieldEntry.read(key, role, value), value.place()));
    }
    Supplier<StoreDefinition> whole = definition(fields, CHECKED);
    try {
      return whole.get();
    } catch (ModelException refused) {
      refuseAtTheCulprit();
      return place.check(whole);
    }
  }

  static YamlWriter write(StoreDefinition store) {
    YamlWriter entry =
        new YamlWriter()
            .put("type", store.type(), StoreType.STANDARD)
            .put("was", store.was())
            .put("label", store.label());
    for (Role role : Role.values()) {
      entry.putUnlessEmpty(
          listOf(role),
          FieldEntry.writeAll(
              store.fields().stream().filter(field -> field.role() == role).toList()));
    }
    return entry
        .put("sequence", store.sequence())
        .put("keep_loads", store.keepLoads(), true)
        .put("semantic_key", store.semanticKey())
        .put("unique", store.unique(), false)
        .put("delta", Objects.toString(store.delta(), null));
  }

  private void add(FieldDefinition field, Place at) {
    Place other = fieldPlaces.put(field.name(), at);
    if (other != null) {
      throw at.doubled(field.name(), "store " + name, other);
    }
    fields.add(field);
  }

  /** Starts from the bare fields, and adds one thing at a time until the store is refused. */
  private void refuseAtTheCulprit() {
    List<FieldDefinition> growing = new ArrayList<>(fields);
    growing.replaceAll(field -> FieldDefinition.of(field.name(), field.role(), field.type()));
    place.check(definition(growing, List.of()));
    for (int i = 0; i < fields.size(); i++) {
      growing.set(i, fields.get(i));
      fieldPlaces.getOrDefault(fields.get(i).name(), place).check(definition(growing, List.of()));
    }
    for (int i = 0; i < CHECKED.size(); i++) {
      Place at = settings.get(CHECKED.get(i)).map(YamlValue::place).orElse(place);
      at.check(definition(fields, CHECKED.subList(0, i + 1)));
    }
  }

  /** The store with these fields and, of the checked settings, only those named. */
  private Supplier<StoreDefinition> definition(List<FieldDefinition> with, List<String> used) {
    String sequence = setting("sequence", YamlValue::name, used).orElse(null);
    boolean keepLoads = setting("keep_loads", YamlValue::flag, used).orElse(true);
    List<String> semanticKey = setting("semantic_key", YamlValue::names, used).orElse(List.of());
    boolean unique = setting("unique", YamlValue::flag, used).orElse(false);
    DeltaKind delta =
        setting("delta", (kind, what) -> kind.choice(what, DeltaKind.values()), used).orElse(null);
    String label = setting("label", YamlValue::text, used).orElse(null);
    String was = settings.read("was", YamlValue::name).orElse(null);
    return () ->
        new StoreDefinition(
            name,
            type,
            with,
            sequence,
            keepLoads,
            semanticKey,
            unique,
            was,
            label,
            List.of(),
            delta,
            null);
  }

  private <T> Optional<T> setting(
      String key, BiFunction<YamlValue, String, T> reader, List<String> used) {
    return used.contains(key) ? settings.read(key, reader) : Optional.empty();
  }

  private static String listOf(Role role) {
    return switch (role) {
      case KEY -> "key";
      case PLAIN -> "fields";
      case FIGURE -> "figures";
    };
  }
}
