package io.afterimage.internal.catalog;

import io.afterimage.model.ChainDefinition;

/** One version of a process chain. Its id outlives a rename. */
public record StoredChain(long id, ChainDefinition definition) {
  /** Its name in this version. */
  public String name() {
    return definition.name();
  }
}
