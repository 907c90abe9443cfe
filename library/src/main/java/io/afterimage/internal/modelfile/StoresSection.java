package io.afterimage.internal.modelfile;

import io.afterimage.model.Characteristic;
import io.afterimage.model.MasterData;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sections whose objects hold rows: stores, characteristics, rates and cubes. */
public final class StoresSection {
  /** The section of stores. */
  public static final String STORES = "stores";

  /** The section of characteristics. */
  public static final String CHARACTERISTICS = "characteristics";

  /** The section of rates. */
  public static final String RATES = "rates";

  /** The section of cubes. */
  public static final String CUBES = "cubes";

  private StoresSection() {}

  /** The objects, section by section, in the order of the file. */
  public static List<StoreDefinition> read(YamlSettings sections) {
    Map<String, Place> places = new HashMap<>();
    List<StoreDefinition> all = new ArrayList<>();
    for (String section : List.of(STORES, CHARACTERISTICS, RATES, CUBES)) {
      sections
          .get(section)
          .map(objects -> objects.entries("'" + section + "'"))
          .orElse(Map.of())
          .forEach(
              (key, value) -> {
                for (StoreDefinition store : read(section, key, value)) {
                  Place first = places.put(store.name(), value.place());
                  if (first != null) {
                    throw value.place().doubled(store.name(), "the model", first);
                  }
                  all.add(store);
                }
              });
    }
    return all;
  }

  /** The sections for these objects. */
  public static YamlWriter write(List<StoreDefinition> all) {
    YamlWriter stores = new YamlWriter();
    YamlWriter characteristics = new YamlWriter();
    YamlWriter rates = new YamlWriter();
    YamlWriter cubes = new YamlWriter();
    Characteristic.among(all)
        .forEach(
            characteristic ->
                characteristics.put(characteristic.name(), MasterDataEntry.write(characteristic)));
    for (StoreDefinition store : all) {
      if (store.type() == StoreType.CUBE) {
        cubes.put(store.name(), CubeEntry.write(store));
      } else if (store.holds(MasterData.Aspect.RATES)) {
        rates.put(store.name(), MasterDataEntry.writeRates(store));
      } else if (store.masterData() == null) {
        stores.put(store.name(), StoreEntry.write(store));
      }
    }
    return (all.isEmpty()
            ? new YamlWriter().put(STORES, stores)
            : new YamlWriter().putUnlessEmpty(STORES, stores))
        .putUnlessEmpty(CHARACTERISTICS, characteristics)
        .putUnlessEmpty(RATES, rates)
        .putUnlessEmpty(CUBES, cubes);
  }

  private static List<StoreDefinition> read(String section, String key, YamlValue value) {
    return switch (section) {
      case CHARACTERISTICS -> MasterDataEntry.readCharacteristic(key, value);
      case RATES -> List.of(MasterDataEntry.readRates(key, value));
      case CUBES -> List.of(CubeEntry.read(key, value));
      default -> List.of(new StoreEntry(key, value).read());
    };
  }
}
