package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Dated rates between currencies or units of measure, in a standard store of this name.
 *
 * @param type that of the rate
 */
public record Rates(String name, FieldType type, @Nullable String was, @Nullable String label) {
  /** The type of a rate, unless another is declared. */
  public static final FieldType DEFAULT_TYPE = FieldType.decimal(19, 9);

  private static final FieldType UNIT = FieldType.text(20);

  /** Refuses a rate that is not exact. */
  public Rates {
    name = Names.valid(name);
    if (!type.isExactNumber()) {
      throw new ModelException("rates " + name + " cannot be " + type + ". Use decimal(p,s)");
    }
  }

  /** Rates with no further settings. */
  public static Rates named(String name) {
    return new Rates(name, DEFAULT_TYPE, null, null);
  }

  /** The store that holds them. */
  public StoreDefinition store() {
    return new MasterData(name, MasterData.Aspect.RATES)
        .store(
            List.of(
                FieldDefinition.of(MasterData.FROM_UNIT, Role.KEY, UNIT),
                FieldDefinition.of(MasterData.TO_UNIT, Role.KEY, UNIT),
                FieldDefinition.of(MasterData.VALID_FROM, Role.KEY, FieldType.DATE),
                FieldDefinition.of(MasterData.RATE, Role.PLAIN, type)),
            was,
            label);
  }
}
