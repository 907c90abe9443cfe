package io.afterimage.internal.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.read.RowRead;
import io.afterimage.store.Image;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Request;
import io.afterimage.store.ReversibleStore;
import io.afterimage.store.RollbackPreview;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Rollbacks and their previews, for any kind of store that has them. */
public abstract class BaseReversibleStore extends BaseStore implements ReversibleStore {
  /** A handle on the object of this id. */
  protected BaseReversibleStore(
      Catalog catalog, long object, LoadTarget target, RowRead.Source rows) {
    super(catalog, object, target, rows);
  }

  @Override
  public final Receipt rollback(long request) {
    return commit(work -> takeOut(work, request, false));
  }

  @Override
  public final Receipt rollbackAndLater(long request) {
    return commit(work -> takeOut(work, request, true));
  }

  @Override
  public final Receipt rollbackAsPreviewed(long request, boolean andLater, long lastRequest) {
    return commit(
        work -> {
          if (lastRequest(work) != lastRequest) {
            throw new RefusedException(
                ErrorCode.NOT_APPLICABLE,
                "%s has changed since the preview: its last request is now %s.\nNothing changed. Look at a new preview."
                    .formatted(work.store().name(), lastRequest(work)));
          }
          return takeOut(work, request, andLater);
        });
  }

  @Override
  public final RollbackPreview previewRollback(long request, boolean andLater, int sampleKeys) {
    return catalog()
        .rehearse(
            object(),
            work -> {
              long last = lastRequest(work);
              List<Entry> before = work.requests().all();
              Entry rollback = takeOut(work, request, andLater);
              Set<Long> standing =
                  work.requests().all().stream()
                      .filter(Entry::stands)
                      .map(Entry::id)
                      .collect(Collectors.toSet());
              Map<Boolean, List<Request>> turned =
                  before.stream()
                      .filter(entry -> entry.stands() != standing.contains(entry.id()))
                      .collect(
                          Collectors.partitioningBy(
                              Entry::stands,
                              Collectors.mapping(
                                  entry -> entry.toRequest(work.store().name()),
                                  Collectors.toList())));
              return new RollbackPreview(
                  last,
                  turned.getOrDefault(true, List.of()),
                  turned.getOrDefault(false, List.of()),
                  rollback.counts().orElse(null),
                  firstKeys(logged(work, rollback, 2L * sampleKeys), sampleKeys));
            });
  }

  /** Rolls a request back within a transaction, and returns the rollback's own entry. */
  protected abstract Entry takeOut(Work work, long request, boolean andLater);

  /** The tables in which a rollback leaves space to reclaim. */
  protected abstract Part[] shrinking();

  /** The first images that a request has logged within this transaction. */
  protected List<Image> logged(Work work, Entry request, long most) {
    return List.of();
  }

  private Receipt commit(Function<Work, Entry> rollback) {
    return change(work -> work.requests().receiptFrom(rollback.apply(work)), shrinking());
  }

  /** By commit, not by id: a load that began earlier may commit later. */
  private static long lastRequest(Work work) {
    return work.requests().lastThrough(Long.MAX_VALUE).map(Entry::id).orElse(0L);
  }

  private static List<Image> firstKeys(List<Image> images, int keys) {
    List<Image> sample = new ArrayList<>();
    int left = keys;
    for (Image image : images) {
      if (left > 0) {
        sample.add(new Image(0, image.packageNumber(), image.record(), image.mode(), image.row()));
        left -= image.mode() == RecordMode.BEFORE ? 0 : 1;
      }
    }
    return sample;
  }
}
