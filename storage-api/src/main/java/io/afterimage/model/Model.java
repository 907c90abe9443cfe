package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Definitions that are applied together. Whatever it does not name is left alone. */
public record Model(
    List<StoreDefinition> stores,
    List<SourceDefinition> sources,
    List<TransferDefinition> transfers,
    List<ChainDefinition> chains) {

  /** Refuses a name that is used twice. */
  public Model {
    stores = List.copyOf(stores);
    sources = List.copyOf(sources);
    transfers = List.copyOf(transfers);
    chains = List.copyOf(chains);
    Set<String> names = new HashSet<>();
    Stream.of(
            stores.stream().map(StoreDefinition::name),
            sources.stream().map(SourceDefinition::name),
            transfers.stream().map(TransferDefinition::name),
            chains.stream().map(ChainDefinition::name))
        .flatMap(section -> section)
        .forEach(
            name -> {
              if (!names.add(name)) {
                throw new ModelException(
                    "the model defines " + name + " twice. Remove or rename one");
              }
            });
  }

  /** A model of stores and transfers. */
  public Model(List<StoreDefinition> stores, List<TransferDefinition> transfers) {
    this(stores, List.of(), transfers, List.of());
  }

  /** A model of stores. */
  public Model(List<StoreDefinition> stores) {
    this(stores, List.of());
  }

  /** A model of these stores. */
  public static Model of(StoreDefinition... stores) {
    return new Model(List.of(stores));
  }

  /**
   * The least of this model that a model file needs to define one of its stores: that store, and
   * for master data the other stores of its characteristic.
   */
  public Model defining(StoreDefinition store) {
    MasterData held = store.masterData();
    return held == null
        ? of(store)
        : new Model(stores.stream().filter(other -> isOf(held.characteristic(), other)).toList());
  }

  /** This model with more sources. */
  public Model with(SourceDefinition... more) {
    return new Model(stores, plus(sources, more), transfers, chains);
  }

  /** This model with more transfers. */
  public Model with(TransferDefinition... more) {
    return new Model(stores, sources, plus(transfers, more), chains);
  }

  /** This model with more process chains. */
  public Model with(ChainDefinition... more) {
    return new Model(stores, sources, transfers, plus(chains, more));
  }

  /** This model with other sources in the place of its own. */
  public Model withSources(List<SourceDefinition> others) {
    return new Model(stores, others, transfers, chains);
  }

  private static boolean isOf(String characteristic, StoreDefinition store) {
    MasterData held = store.masterData();
    return held != null && held.characteristic().equals(characteristic);
  }

  private static <T> List<T> plus(List<T> some, T[] more) {
    return Stream.concat(some.stream(), Stream.of(more)).toList();
  }
}
