package io.afterimage.internal.cube;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.store.BaseStore;
import io.afterimage.store.Cube;
import io.afterimage.store.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What callers hold of a cube. Each method is one transaction. */
final class CubeHandle extends BaseStore implements Cube {
  CubeHandle(Catalog catalog, long object) {
    super(catalog, object, new CubeLoads(catalog), new CubeRows());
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
    return catalog().read(object(), work -> new CubeCheck(Star.of(work)).findings());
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
