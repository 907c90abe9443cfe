package io.afterimage.internal.transfer;

import io.afterimage.internal.activation.DerivedFold;
import io.afterimage.internal.activation.Share;
import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.standard.DerivedStore;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jooq.Table;

/** A derived standard store. A delta waits in its queue; a rebuild takes effect at once. */
record StoreTarget(Work work, Functions functions) implements DerivedTarget {
  @Override
  public Optional<Entry> add(Draft load, Delta delta) {
    long records = write(work.table(Part.QUEUE), load.id(), delta);
    return records == 0
        ? Optional.empty()
        : Optional.of(
            work.requests()
                .enter(
                    load.state(Request.State.WAITING)
                        .sent(Packages.sent(delta.assignments()))
                        .records(records)));
  }

  @Override
  public Entry replaceAll(Draft rebuild, List<Delta> all) {
    return new DerivedStore(work).rebuild(rebuild, fold(all, Set.of()));
  }

  @Override
  public void catchUp() {
    new DerivedStore(work).preview();
  }

  @Override
  public List<String> differences(List<Delta> all, Set<StoredField> leftOut) {
    DerivedFold.Result fresh = fold(all, leftOut);
    Counts counts = fresh.counts();
    if (counts.images() > 0) {
      return List.of(
          "a rebuild would add "
              + counts.added()
              + ", change "
              + counts.changed()
              + " and delete "
              + counts.deleted()
              + " rows");
    }
    return fresh.sources().areStored()
        ? List.of()
        : List.of("a rebuild would count other source rows behind its rows");
  }

  private DerivedFold.Result fold(List<Delta> all, Set<StoredField> leftOut) {
    Table<?> records = work.session().scratch(Sql.concat(work.store().columns(), Technical.ALL));
    List<Share> shares = new ArrayList<>();
    for (Delta delta : all) {
      long transfer = delta.mapping().transfer().id();
      write(records, transfer, delta);
      shares.add(new Share(transfer, List.of(transfer), Packages.sent(delta.assignments())));
    }
    work.session().analyze(records);
    return DerivedFold.afresh(
        work,
        shares,
        records,
        leftOut,
        "Nothing changed in "
            + work.store().name()
            + ". Correct its sources, or change the field's type and apply the model again.");
  }

  private long write(Table<?> table, long request, Delta delta) {
    return work.session()
        .scoped(
            () ->
                Packages.write(
                    work,
                    table,
                    request,
                    delta.assignments(),
                    delta.records(functions).numbered(Packages.NUMBER)));
  }
}
