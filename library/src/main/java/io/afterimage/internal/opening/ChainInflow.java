package io.afterimage.internal.opening;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.chain.SourceFacts;
import io.afterimage.internal.transfer.Dataflow;
import java.util.Set;

/** Tells chains about the sources of a warehouse. */
public record ChainInflow(Catalog catalog, Dataflow dataflow) implements SourceFacts {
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
    return dataflow.pendingFiles(source);
  }
}
