package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Definitions that are applied together. Objects and transfers that it does not name are left
 * alone.
 */
public record Model(List<StoreDefinition> stores, List<TransferDefinition> transfers) {

  /** Refuses a name that is used twice. */
  public Model {
    stores = List.copyOf(stores);
    transfers = List.copyOf(transfers);
    Set<String> names = new HashSet<>();
    Stream.concat(
            stores.stream().map(StoreDefinition::name),
            transfers.stream().map(TransferDefinition::name))
        .forEach(
            name -> {
              if (!names.add(name)) {
                throw new ModelException(
                    "the model defines " + name + " twice. Remove or rename one");
              }
            });
  }

  /** A model without transfers. */
  public Model(List<StoreDefinition> stores) {
    this(stores, List.of());
  }

  /** A model of these stores. */
  public static Model of(StoreDefinition... stores) {
    return new Model(List.of(stores));
  }

  /** This model with more transfers. */
  public Model with(TransferDefinition... more) {
    return new Model(stores, Stream.concat(transfers.stream(), Stream.of(more)).toList());
  }
}
