package io.afterimage.internal.directupdate;

import io.afterimage.internal.catalog.Draft;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.PlainRefill;
import io.afterimage.store.Request;
import java.util.List;
import org.jooq.impl.DSL;

/** Empties a direct-update store, whose rows do not say which load brought them. */
record DirectUpdateRefill(Work work) implements PlainRefill {
  @Override
  public boolean needsAll(List<Entry> loads) {
    return true;
  }

  @Override
  public void withdraw(List<Entry> loads, boolean all, Draft rebuild) {
    work.session().change(DSL.deleteFrom(work.table(Part.ACTIVE)));
    Revision.make(work, rebuild.id(), loads, Request.State.REPLACED);
  }
}
