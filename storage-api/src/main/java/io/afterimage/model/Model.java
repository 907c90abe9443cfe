package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Definitions that are applied together. Objects that it does not name are left alone. */
public record Model(List<StoreDefinition> stores) {

  /** Refuses two objects of one name. */
  public Model {
    stores = List.copyOf(stores);
    Set<String> names = new HashSet<>();
    for (StoreDefinition store : stores) {
      if (!names.add(store.name())) {
        throw new ModelException(
            "the model defines " + store.name() + " twice. Remove or rename one");
      }
    }
  }

  /** A model of these stores. */
  public static Model of(StoreDefinition... stores) {
    return new Model(List.of(stores));
  }
}
