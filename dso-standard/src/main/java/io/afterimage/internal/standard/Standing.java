package io.afterimage.internal.standard;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.Request;
import java.util.List;

/** Finds what the id in a rollback or a replacement stands for. */
final class Standing {
  private Standing() {}

  /** The request itself, or the loads now in an activation's place, if they stand; else refused. */
  static List<Entry> behind(Work work, Entry request) {
    if (request.kind() == Request.Kind.REBUILD) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "Request "
              + request.id()
              + " of "
              + work.store().name()
              + " is a rebuild, which cannot be taken out. Nothing changed.");
    }
    List<Entry> named =
        switch (request.kind()) {
          case ACTIVATION -> work.requests().inStep(request.id());
          case REPLACEMENT -> work.requests().activatedBy(request.id());
          default -> List.of(request);
        };
    List<Entry> standing = named.stream().filter(Entry::stands).toList();
    if (standing.isEmpty()) {
      Entry gone = named.get(0);
      String fate =
          gone.state() == Request.State.REPLACED
              ? "has been replaced by load " + gone.replacedBy() + ". Name that one"
              : "has been rolled back already";
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "Request "
              + request.id()
              + " of "
              + work.store().name()
              + " "
              + fate
              + ". Nothing changed.");
    }
    standing.forEach(new LogPoints(work)::refuseIfPurged);
    return standing;
  }
}
