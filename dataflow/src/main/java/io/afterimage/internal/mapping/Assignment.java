package io.afterimage.internal.mapping;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.model.UpdateRule;
import java.util.Optional;

/**
 * A target field that a transfer writes. The value is of the field's family, but is still to be
 * trimmed, converted and fitted to the field's size.
 *
 * @param update the field's own rule, unless the transfer overrides it
 */
public record Assignment(StoredField field, UpdateRule update, Derivation value) {

  /** The name of the source field that it copies, if that is all it does. */
  public Optional<String> copied() {
    return value instanceof Derivation.Computed computed
        ? computed.formula().copied()
        : Optional.empty();
  }

  /** The literal that it writes, if that is all it does. */
  public Optional<Object> constant() {
    return value instanceof Derivation.Computed computed
        ? computed.formula().constant()
        : Optional.empty();
  }

  /** Whether it replaces the value of a field outside the key. */
  public boolean overwrites() {
    return update == UpdateRule.OVERWRITE && !field.definition().isKey();
  }
}
