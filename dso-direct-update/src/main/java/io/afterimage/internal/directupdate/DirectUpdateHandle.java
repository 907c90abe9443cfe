package io.afterimage.internal.directupdate;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.changelog.FirstLoad;
import io.afterimage.internal.load.Loader;
import io.afterimage.internal.read.Conditions;
import io.afterimage.internal.read.Relation;
import io.afterimage.internal.store.BaseStore;
import io.afterimage.internal.store.RequestCounts;
import io.afterimage.store.Counts;
import io.afterimage.store.DirectUpdateStore;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** What callers hold of a direct-update store. Each method is one transaction. */
final class DirectUpdateHandle extends BaseStore implements DirectUpdateStore {
  DirectUpdateHandle(Catalog catalog, long object) {
    super(catalog, object, new Upserts(catalog, false), DirectUpdateHandle::currentRows);
  }

  @Override
  public Batch beginBatch() {
    return new Edits(
        new Loader(catalog(), object(), new Upserts(catalog(), true))
            .begin(LoadOptions.defaults()));
  }

  @Override
  public Receipt delete(String condition) {
    return change(
        work -> {
          Table<?> rows = work.table(Part.ACTIVE);
          Condition doomed = Conditions.onRows(work, condition, rows);
          Draft draft = new Draft(work.session(), Request.Kind.DELETION).detail(condition);
          long deleted = work.session().change(DSL.deleteFrom(rows).where(doomed));
          return work.requests()
              .receiptFrom(work.requests().enter(draft.counts(new Counts(0, 0, deleted, 0, 0))));
        },
        Part.ACTIVE);
  }

  @Override
  public List<String> check() {
    return catalog().read(object(), DirectUpdateHandle::findings);
  }

  private static List<String> findings(Work work) {
    Table<?> queue = work.table(Part.QUEUE);
    Table<?> rows = work.table(Part.ACTIVE);
    List<String> findings =
        new ArrayList<>(
            RequestCounts.differences(queue.getName(), Map.of(), RequestCounts.in(work, queue)));
    long expected =
        work.requests().all().stream()
            .filter(Entry::stands)
            .flatMap(request -> request.counts().stream())
            .mapToLong(counts -> counts.added() - counts.deleted())
            .sum();
    long found = work.session().count(rows, DSL.noCondition());
    if (found != expected) {
      findings.add(rows.getName() + " holds " + found + " rows, and should hold " + expected);
    }
    if (FirstLoad.repeatsKey(work, rows, DSL.noCondition())) {
      findings.add(rows.getName() + " holds a key more than once");
    }
    return findings;
  }

  private static Relation currentRows(Work work, @Nullable Long asOf) {
    if (asOf != null) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          work.store().name()
              + " is a direct-update store and keeps no history."
              + " Read it without --as-of, or use a standard store.");
    }
    return Relation.inKeyOrder(work, work.table(Part.ACTIVE));
  }
}
