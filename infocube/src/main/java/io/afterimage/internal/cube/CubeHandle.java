package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.store.BaseStore;
import io.afterimage.store.Cube;
import io.afterimage.store.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What callers hold of a cube. Each method is one transaction. */
final class CubeHandle extends BaseStore implements Cube {
  private final Supplier<List<String>> drift;

  CubeHandle(Catalog catalog, long object, Supplier<List<String>> drift) {
    super(catalog, object, new CubeLoads(catalog), new CubeRows());
    this.drift = drift;
  }

  @Override
  public Receipt rollback(long request) {
    return request(history -> Optional.of(history.rollback(request, false)));
  }

  @Override
  public Receipt rollbackAndLater(long request) {
    return request(history -> Optional.of(history.rollback(request, true)));
  }

  @Override
  public Receipt compress() {
    return request(CubeHistory::compress);
  }

  @Override
  public List<String> check() {
    return Sql.concat(
        catalog().read(object(), work -> new CubeCheck(Star.of(work)).findings()), drift.get());
  }

  private Receipt request(Function<CubeHistory, Optional<Entry>> making) {
    return change(
        work ->
            making
                .apply(new CubeHistory(work))
                .map(work.requests()::receiptFrom)
                .orElse(new Receipt(List.of(), false)),
        Part.FACTS);
  }
}
