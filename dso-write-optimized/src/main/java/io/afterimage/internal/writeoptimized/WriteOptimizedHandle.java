package io.afterimage.internal.writeoptimized;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.ImageRead;
import io.afterimage.internal.read.StoreSubscription;
import io.afterimage.internal.store.BaseReversibleStore;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.Purge;
import io.afterimage.store.Request;
import io.afterimage.store.StoreStatus;
import io.afterimage.store.Subscription;
import io.afterimage.store.WriteOptimizedStore;
import java.time.Duration;
import java.util.List;

/** What callers hold of a write-optimized store. Each method is one transaction. */
final class WriteOptimizedHandle extends BaseReversibleStore implements WriteOptimizedStore {
  private static final WriteOptimizedReads READS = new WriteOptimizedReads();

  WriteOptimizedHandle(Catalog catalog, long object) {
    super(catalog, object, new WriteOptimizedLoads(catalog), READS);
  }

  @Override
  public ImageQuery changes() {
    return ImageRead.of(catalog(), object(), READS);
  }

  @Override
  public Subscription subscription(String name) {
    return new StoreSubscription(catalog(), object(), READS, name);
  }

  @Override
  public Purge purgeBefore(long request) {
    return change(work -> new Purger(work).before(request), Part.RECORDS);
  }

  @Override
  public Purge purgeOlderThan(Duration age) {
    return change(work -> new Purger(work).olderThan(age), Part.RECORDS);
  }

  @Override
  public List<String> check() {
    return catalog()
        .read(object(), work -> Sql.concat(RecordTable.check(work), new UniqueKeys(work).check()));
  }

  @Override
  protected List<StoreStatus.Subscriber> subscribers(Work work) {
    return READS.status(work);
  }

  @Override
  protected Entry takeOut(Work work, long request, boolean andLater) {
    Withdrawal withdrawal = Withdrawal.of(work, request, andLater, Request.State.ROLLED_BACK);
    Draft draft =
        new Draft(work.session(), Request.Kind.ROLLBACK)
            .target(request)
            .detail("request " + request + (andLater ? " and later" : ""));
    withdrawal.run(draft.id());
    return work.requests().enter(draft);
  }

  @Override
  protected Part[] shrinking() {
    return new Part[] {Part.RECORDS};
  }
}
