package io.afterimage.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that a standard store holds master data. {@link Characteristic} and {@link Rates} define
 * such stores.
 *
 * @param characteristic whose master data it is; for rates, the store's own name
 */
public record MasterData(String characteristic, Aspect aspect) {
  /** The day from which a time-dependent attribute or a rate holds. */
  public static final String VALID_FROM = "valid_from";

  /**
   * The last day on which a time-dependent attribute holds; if empty, until the next row's first.
   */
  public static final String VALID_TO = "valid_to";

  /** The language of a text. */
  public static final String LANGUAGE = "language";

  /** What a value is called in a language. */
  public static final String TEXT = "text";

  /** The name of one of a characteristic's hierarchies. */
  public static final String HIERARCHY = "hierarchy";

  /** A node of a hierarchy; a leaf is a value of the characteristic. */
  public static final String NODE = "node";

  /** The node above; empty for a root. */
  public static final String PARENT = "parent";

  /** The currency or unit that a rate converts from. */
  public static final String FROM_UNIT = "from_unit";

  /** The currency or unit that a rate converts to. */
  public static final String TO_UNIT = "to_unit";

  /** What one of the first unit is in the second. */
  public static final String RATE = "rate";

  /** The kinds of master data, each in a store of its own. */
  public enum Aspect {
    ATTRIBUTES,
    /** Attributes that depend on time. */
    TIMED,
    TEXTS,
    HIERARCHY,
    RATES;

    /** The name of the store that holds this for a characteristic. */
    public String storeOf(String characteristic) {
      return this == ATTRIBUTES || this == RATES ? characteristic : characteristic + "_" + this;
    }

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Refuses what cannot be a name. */
  public MasterData {
    characteristic = Names.valid(characteristic);
  }

  /** The names of the key fields of such a store. */
  public List<String> key() {
    return switch (aspect) {
      case ATTRIBUTES -> List.of(characteristic);
      case TIMED -> List.of(characteristic, VALID_FROM);
      case TEXTS -> List.of(characteristic, LANGUAGE);
      case HIERARCHY -> List.of(HIERARCHY, NODE);
      case RATES -> List.of(FROM_UNIT, TO_UNIT, VALID_FROM);
    };
  }

  /** The store of these fields. */
  StoreDefinition store(
      List<FieldDefinition> fields, @Nullable String was, @Nullable String label) {
    return new StoreDefinition(
        aspect.storeOf(characteristic),
        StoreType.STANDARD,
        fields,
        null,
        true,
        List.of(),
        false,
        was == null ? null : aspect.storeOf(was),
        label,
        List.of(),
        null,
        this);
  }

  @Override
  public String toString() {
    return aspect == Aspect.RATES ? "rates" : aspect + " of " + characteristic;
  }
}
