package io.afterimage.internal.modelling;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.MasterData;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a characteristic, the stores of its master data and the dimensions of its name in
 * agreement.
 */
record Characteristics(Map<String, FieldDefinition> values) {
  /**
   * The wanted definitions, with each characteristic's conversion on its dimensions; refused if any
   * object would disagree.
   */
  static List<Revised> align(List<Revised> wanted, List<StoredObject> existing) {
    List<StoreDefinition> unnamed =
        existing.stream()
            .filter(object -> wanted.stream().noneMatch(revised -> object.equals(revised.old())))
            .map(StoredObject::definition)
            .toList();
    Characteristics all =
        new Characteristics(
            Stream.concat(wanted.stream().map(Revised::wanted), unnamed.stream())
                .filter(store -> store.holds(MasterData.Aspect.ATTRIBUTES))
                .collect(
                    Collectors.toMap(
                        StoreDefinition::name,
                        store -> store.key().get(0),
                        (first, second) -> first)));
    List<Revised> aligned =
        wanted.stream()
            .map(
                revised ->
                    new Revised(revised.old(), all.inherit(revised.wanted()), revised.continued()))
            .toList();
    aligned.forEach(revised -> all.check(revised.wanted(), "Declare both alike"));
    unnamed.forEach(
        store ->
            all.check(store, "Change " + store.name() + " in the same model, or drop it first"));
    return aligned;
  }

  /** Refuses to drop a characteristic from under the rest of its master data. */
  static void checkDrop(StoredObject dropped, List<StoredObject> existing) {
    List<String> rest =
        existing.stream()
            .filter(
                other ->
                    other.id() != dropped.id() && dropped.name().equals(owner(other.definition())))
            .map(StoredObject::name)
            .toList();
    if (!rest.isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "The characteristic "
              + dropped.name()
              + " has more master data in "
              + String.join(", ", rest)
              + ".\nNothing was dropped. Drop that first.");
    }
  }

  private static @Nullable String owner(StoreDefinition store) {
    MasterData held = store.masterData();
    return held == null || held.aspect() == MasterData.Aspect.RATES ? null : held.characteristic();
  }

  private StoreDefinition inherit(StoreDefinition store) {
    return store.type() != StoreType.CUBE
        ? store
        : store.withFields(store.fields().stream().map(this::inherit).toList());
  }

  private FieldDefinition inherit(FieldDefinition field) {
    FieldDefinition value = values.get(field.name());
    return value != null
            && !field.isFigure()
            && field.type().equals(value.type())
            && field.conversion() == Conversion.NONE
        ? field.conversion(value.conversion())
        : field;
  }

  private void check(StoreDefinition store, String wayOut) {
    String owner = owner(store);
    if (owner != null && !values.containsKey(owner)) {
      throw new ModelException(
          store.name()
              + " holds master data of "
              + owner
              + ", but there would be no such characteristic.\nNothing was changed. Declare both in one model, or drop "
              + store.name()
              + " first.");
    }
    for (FieldDefinition field : store.fields()) {
      FieldDefinition value = values.get(field.name());
      boolean standsForIt =
          store.type() == StoreType.CUBE
              ? !field.isFigure()
              : field.isKey() && field.name().equals(owner);
      if (value != null && standsForIt && !spell(field).equals(spell(value))) {
        throw new ModelException(
            store.name()
                + " has "
                + field.name()
                + " as "
                + spell(field)
                + ", but the characteristic "
                + value.name()
                + " is "
                + spell(value)
                + ", so their values would not meet.\nNothing was changed. "
                + wayOut
                + ".");
      }
    }
  }

  private static String spell(FieldDefinition field) {
    return field.type()
        + (field.conversion() == Conversion.NONE ? "" : " with conversion: " + field.conversion());
  }
}
