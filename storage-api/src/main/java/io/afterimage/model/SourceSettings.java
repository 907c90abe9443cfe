package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a source as text, while they are taken apart or put together. */
final class SourceSettings {
  private final Map<String, String> values;

  SourceSettings(Map<String, String> given) {
    this.values = new LinkedHashMap<>(given);
  }

  SourceSettings put(String key, @Nullable Object value) {
    if (value != null) {
      values.put(key, value.toString());
    }
    return this;
  }

  SourceSettings putList(String key, List<String> items) {
    return put(key, items.isEmpty() ? null : String.join(",", items));
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  @Nullable String take(String key) {
    return values.remove(key);
  }

  List<String> takeList(String key) {
    String items = take(key);
    return items == null ? List.of() : Stream.of(items.split(",", -1)).map(String::strip).toList();
  }

  /** Those that have not been taken. */
  Map<String, String> left() {
    return values;
  }

  static void refuseIf(boolean broken, String cause) {
    if (broken) {
      throw new ModelException(cause);
    }
  }
}
