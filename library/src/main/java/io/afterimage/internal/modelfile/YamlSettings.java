package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** A mapping with fixed keys. A key with no value counts as absent. */
public final class YamlSettings {
  private final Map<String, YamlValue> values;
  private final String owner;

  YamlSettings(Map<String, YamlValue> values, String owner, List<String> keys) {
    this.values = values;
    this.owner = owner;
    values.forEach(
        (key, value) -> {
          if (!keys.contains(key)) {
            throw value
                .place()
                .refusal(
                    "unknown key '"
                        + Spelling.shorten(key)
                        + "' in "
                        + owner
                        + ". "
                        + Spelling.advice(key, keys));
          }
        });
  }

  /** The value under a key. */
  public Optional<YamlValue> get(String key) {
    return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
  }

  /** Reads a value with one of the methods of {@link YamlValue}. */
  <T> Optional<T> read(String key, BiFunction<YamlValue, String, T> reader) {
    return get(key).map(value -> reader.apply(value, "'" + key + "' of " + owner));
  }

  /** Reads a value that the mapping at a place must have. */
  <T> T require(String key, BiFunction<YamlValue, String, T> reader, Place place) {
    return read(key, reader)
        .orElseThrow(() -> place.refusal(owner + " lacks '" + key + "'. Add it"));
  }

  /** Reads a mapping whose keys are the names of fields. */
  <T> Map<String, T> byField(String key, BiFunction<YamlValue, String, T> reader) {
    Map<String, T> all = new LinkedHashMap<>();
    read(key, YamlValue::entries)
        .orElse(Map.of())
        .forEach(
            (written, value) -> {
              String field = value.place().check(() -> Names.valid(written));
              all.put(field, reader.apply(value, field + " under '" + key + "' of " + owner));
            });
    return all;
  }
}
