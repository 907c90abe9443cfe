package io.afterimage.internal.standard;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.ChangeLog;
import io.afterimage.internal.changelog.Changes;
import io.afterimage.internal.changelog.LogCheck;
import io.afterimage.internal.changelog.State;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.Conditions;
import io.afterimage.internal.read.ImageRead;
import io.afterimage.internal.read.StoreSubscription;
import io.afterimage.internal.store.BaseReversibleStore;
import io.afterimage.store.Counts;
import io.afterimage.store.Image;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.Progress;
import io.afterimage.store.Purge;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.StandardStore;
import io.afterimage.store.StoreStatus;
import io.afterimage.store.Subscription;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What callers hold of a standard store. Each method is one transaction. */
final class StandardHandle extends BaseReversibleStore implements StandardStore {
  private static final StandardReads READS = new StandardReads();

  private final Supplier<List<String>> drift;

  StandardHandle(Catalog catalog, long object, Supplier<List<String>> drift) {
    super(catalog, object, new StandardLoads(catalog), READS);
    this.drift = drift;
  }

  @Override
  public Receipt activate(boolean allowMassDelete, Progress progress) {
    return change(
        work -> {
          List<Entry> activations =
              new Activator(
                      work,
                      allowMassDelete,
                      progress,
                      "Nothing changed, and the loads go on waiting.")
                  .activateQueue();
          return activations.isEmpty()
              ? new Receipt(List.of(), false)
              : work.requests().receiptFrom(activations.get(0));
        });
  }

  @Override
  public Receipt delete(String condition) {
    return request(
        work -> {
          Provenance.refuseIfDerived(work, "takes no deletion");
          Draft draft = new Draft(work.session(), Request.Kind.DELETION);
          Changes changes = new Changes(work, State.active(work));
          Counts counts =
              changes.counts(
                  changes.addDeletions(rows -> Conditions.onRows(work, condition, rows)), 0);
          ChangeLog.record(work, draft.id(), changes);
          return work.requests()
              .enter(
                  draft
                      .step(draft.id())
                      .condition(condition)
                      .detail(condition)
                      .counts(counts)
                      .records(counts.images()));
        });
  }

  @Override
  protected Entry takeOut(Work work, long request, boolean andLater) {
    return new Rollback(work, request).run(andLater);
  }

  @Override
  protected List<Image> logged(Work work, Entry request, long most) {
    return ImageRead.of(catalog(), object(), READS).sample(work, request.id(), most);
  }

  @Override
  protected Part[] shrinking() {
    return StandardKind.SHRINKING.toArray(Part[]::new);
  }

  @Override
  public Purge purgeBefore(long request) {
    return change(work -> new Purger(work).before(request));
  }

  @Override
  public Purge purgeOlderThan(Duration age) {
    return change(work -> new Purger(work).olderThan(age));
  }

  @Override
  public ImageQuery changes() {
    return ImageRead.of(catalog(), object(), READS);
  }

  @Override
  public ImageQuery history(Object... key) {
    return ImageRead.of(catalog(), object(), READS).ofKey(Arrays.asList(key.clone()));
  }

  @Override
  public Subscription subscription(String name) {
    return new StoreSubscription(catalog(), object(), READS, name);
  }

  @Override
  public List<String> check() {
    return Sql.concat(
        catalog()
            .read(object(), work -> Sql.concat(LogCheck.of(work), new LoadShelves(work).check())),
        drift.get());
  }

  @Override
  protected List<StoreStatus.Subscriber> subscribers(Work work) {
    return READS.status(work);
  }

  private Receipt request(Function<Work, Entry> making) {
    return change(work -> work.requests().receiptFrom(making.apply(work)));
  }

  private <T> T change(Function<Work, T> changing) {
    return change(changing, shrinking());
  }
}
