package io.afterimage.internal.modelfile;

import io.afterimage.model.StoreDefinition;
import java.util.List;

/** The section {@code stores}. */
public final class StoresSection {
  private StoresSection() {}

  /** The stores, in the order of the file. */
  public static List<StoreDefinition> read(YamlValue section) {
    return section.entries("'stores'").entrySet().stream()
        .map(store -> new StoreEntry(store.getKey(), store.getValue()).read())
        .toList();
  }

  /** The section for these stores. */
  public static YamlWriter write(List<StoreDefinition> stores) {
    YamlWriter section = new YamlWriter();
    stores.forEach(store -> section.put(store.name(), StoreEntry.write(store)));
    return section;
  }
}
