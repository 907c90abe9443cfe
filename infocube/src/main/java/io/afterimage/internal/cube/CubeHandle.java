package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.store.BaseReversibleStore;
import io.afterimage.store.Cube;
import io.afterimage.store.Receipt;
import java.util.List;
import java.util.function.Supplier;

/** What callers hold of a cube. Each method is one transaction. */
final class CubeHandle extends BaseReversibleStore implements Cube {
  private final Supplier<List<String>> drift;

  CubeHandle(Catalog catalog, long object, Supplier<List<String>> drift) {
    super(catalog, object, new CubeLoads(catalog), new CubeRows());
    this.drift = drift;
  }

  @Override
  protected Entry takeOut(Work work, long request, boolean andLater) {
    return new CubeHistory(work).rollback(request, andLater);
  }

  @Override
  protected Part[] shrinking() {
    return new Part[] {Part.FACTS};
  }

  @Override
  public Receipt compress() {
    return change(
        work ->
            new CubeHistory(work)
                .compress()
                .map(work.requests()::receiptFrom)
                .orElse(new Receipt(List.of(), false)),
        shrinking());
  }

  @Override
  public List<String> check() {
    return Sql.concat(
        catalog().read(object(), work -> new CubeCheck(Star.of(work)).findings()), drift.get());
  }
}
