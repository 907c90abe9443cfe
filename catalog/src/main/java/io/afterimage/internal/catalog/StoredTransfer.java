package io.afterimage.internal.catalog;

import io.afterimage.model.TransferDefinition;

/**
 * One version of a transfer's definition, with the ids that it and its ends keep through renames.
 *
 * @param version the version of the model that brought this definition
 */
public record StoredTransfer(
    long id, int version, TransferDefinition definition, long sourceId, long targetId) {

  /** The transfer's name. */
  public String name() {
    return definition.name();
  }

  /** Whether it reads the change log of its source, which makes its target derived. */
  public boolean derives(StoredObject source) {
    return definition.readsChangeLog(source.definition());
  }
}
