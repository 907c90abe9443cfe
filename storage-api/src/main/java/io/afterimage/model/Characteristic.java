package io.afterimage.model;

import io.afterimage.error.ModelException;
import io.afterimage.model.MasterData.Aspect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that facts are about, such as a customer, with its master data. It gives its type and
 * conversion to every dimension of its name.
 *
 * @param value its name, type, conversion, former name and label
 * @param timed the attributes that depend on time
 * @param hasTexts whether its values have names by language
 * @param hasHierarchy whether its values are the leaves of parent-child hierarchies
 */
public record Characteristic(
    FieldDefinition value,
    List<FieldDefinition> attributes,
    List<FieldDefinition> timed,
    boolean hasTexts,
    boolean hasHierarchy) {
  private static final FieldType LANGUAGE = FieldType.text(10);
  private static final int NODE_CHARACTERS = 60;

  /** Refuses an attribute that a query could not name. */
  public Characteristic {
    attributes = List.copyOf(attributes);
    timed = List.copyOf(timed);
    Set<String> names = new HashSet<>();
    for (FieldDefinition attribute : Stream.concat(attributes.stream(), timed.stream()).toList()) {
      if (!names.add(attribute.name())) {
        throw new ModelException(
            "characteristic "
                + value.name()
                + " declares "
                + attribute.name()
                + " twice. Remove or rename one");
      }
      if (hasTexts && attribute.name().equals(MasterData.TEXT)) {
        throw new ModelException(
            "characteristic "
                + value.name()
                + " has texts, so no attribute can be called text. Rename it");
      }
    }
  }

  /** A characteristic with no master data yet. */
  public static Characteristic of(String name, FieldType type) {
    return new Characteristic(
        FieldDefinition.of(name, Role.KEY, type), List.of(), List.of(), false, false);
  }

  /**
   * The characteristics whose attributes are among these stores, with whatever else of theirs is.
   */
  public static List<Characteristic> among(List<StoreDefinition> stores) {
    Map<MasterData, StoreDefinition> held = new HashMap<>();
    stores.stream()
        .filter(store -> store.masterData() != null)
        .forEach(store -> held.put(store.masterData(), store));
    return stores.stream()
        .filter(store -> store.holds(Aspect.ATTRIBUTES))
        .map(
            store ->
                new Characteristic(
                    store.key().get(0).label(store.label()),
                    attributesOf(store),
                    attributesOf(held.get(new MasterData(store.name(), Aspect.TIMED))).stream()
                        .filter(field -> !field.name().equals(MasterData.VALID_TO))
                        .toList(),
                    held.containsKey(new MasterData(store.name(), Aspect.TEXTS)),
                    held.containsKey(new MasterData(store.name(), Aspect.HIERARCHY))))
        .toList();
  }

  /** Its name, which is also that of the store of its attributes. */
  public String name() {
    return value.name();
  }

  /** This characteristic with a conversion. */
  public Characteristic conversion(Conversion conversion) {
    return new Characteristic(
        value.conversion(conversion), attributes, timed, hasTexts, hasHierarchy);
  }

  /** This characteristic with one more attribute. */
  public Characteristic attribute(String name, FieldType type) {
    return new Characteristic(value, plus(attributes, name, type), timed, hasTexts, hasHierarchy);
  }

  /** This characteristic with one more attribute that depends on time. */
  public Characteristic timedAttribute(String name, FieldType type) {
    return new Characteristic(value, attributes, plus(timed, name, type), hasTexts, hasHierarchy);
  }

  /** This characteristic with texts by language. */
  public Characteristic withTexts() {
    return new Characteristic(value, attributes, timed, true, hasHierarchy);
  }

  /** This characteristic with hierarchies. */
  public Characteristic withHierarchy() {
    return new Characteristic(value, attributes, timed, hasTexts, true);
  }

  /** The standard stores that hold its master data, that of the attributes first. */
  public List<StoreDefinition> stores() {
    List<StoreDefinition> stores = new ArrayList<>();
    stores.add(store(Aspect.ATTRIBUTES, List.of(value), attributes));
    if (!timed.isEmpty()) {
      stores.add(
          store(
              Aspect.TIMED,
              List.of(
                  value,
                  key(MasterData.VALID_FROM, FieldType.DATE),
                  plain(MasterData.VALID_TO, FieldType.DATE)),
              timed));
    }
    if (hasTexts) {
      stores.add(
          store(
              Aspect.TEXTS,
              List.of(value, key(MasterData.LANGUAGE, LANGUAGE)),
              List.of(plain(MasterData.TEXT, FieldType.TEXT))));
    }
    if (hasHierarchy) {
      stores.add(
          store(
              Aspect.HIERARCHY,
              List.of(
                  key(MasterData.HIERARCHY, FieldType.text(NODE_CHARACTERS)),
                  key(MasterData.NODE, nodeType()).conversion(value.conversion())),
              List.of(plain(MasterData.PARENT, nodeType()).conversion(value.conversion()))));
    }
    return List.copyOf(stores);
  }

  /**
   * Wide enough for the values and for the names of inner nodes. Padding needs the value's own
   * length.
   */
  private FieldType nodeType() {
    FieldType type = value.type();
    if (value.conversion() == Conversion.ALPHA) {
      return type;
    }
    return FieldType.text(
        type.equals(FieldType.TEXT) ? Limits.KEY_BYTES : Math.max(NODE_CHARACTERS, type.size()));
  }

  private StoreDefinition store(
      Aspect aspect, List<FieldDefinition> first, List<FieldDefinition> rest) {
    return new MasterData(name(), aspect)
        .store(
            Stream.concat(first.stream(), rest.stream()).toList(),
            value.was(),
            aspect == Aspect.ATTRIBUTES ? value.label() : null);
  }

  private static List<FieldDefinition> attributesOf(@Nullable StoreDefinition store) {
    return store == null
        ? List.of()
        : store.fields().stream().filter(field -> !field.isKey()).toList();
  }

  private static List<FieldDefinition> plus(
      List<FieldDefinition> fields, String name, FieldType type) {
    return Stream.concat(fields.stream(), Stream.of(plain(name, type))).toList();
  }

  private static FieldDefinition key(String name, FieldType type) {
    return FieldDefinition.of(name, Role.KEY, type);
  }

  private static FieldDefinition plain(String name, FieldType type) {
    return FieldDefinition.of(name, Role.PLAIN, type);
  }
}
