package io.afterimage.internal.opening;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.chain.SourceFacts;
import java.util.Set;

/** Tells chains about the sources of a warehouse. */
public record ChainInflow(Catalog catalog) implements SourceFacts {
  @Override
  public boolean commitsOnce(String transfer) {
    return catalog.readModel(
        (session, definitions) ->
            definitions
                .transfers()
                .named(transfer)
                .flatMap(one -> definitions.sources().named(one.definition().from()))
                .isEmpty());
  }

  @Override
  public Set<String> waitingFiles(String source) {
    throw new UnsupportedOperationException("The folder of " + source + " cannot be watched yet");
  }
}
