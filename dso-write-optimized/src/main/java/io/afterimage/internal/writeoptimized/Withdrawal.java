package io.afterimage.internal.writeoptimized;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Revision;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.store.Request;
import java.util.List;

/**
 * Loads that a rollback or a replacement takes out, with their records. Nothing is logged that
 * could correct a subscriber, so none may have had them.
 *
 * @param named the load that the caller named
 * @param fate the state that they get
 */
record Withdrawal(Work work, Entry named, List<Entry> loads, Request.State fate) {
  /** Refuses a request that cannot be taken out. */
  static Withdrawal of(Work work, long request, boolean andLater, Request.State fate) {
    Entry named = work.requests().get(request);
    List<Entry> loads =
        andLater
            ? work.requests().all().stream()
                .filter(entry -> entry.isLoad() && entry.stands() && entry.place() >= named.place())
                .toList()
            : List.of(named);
    Withdrawal withdrawal = new Withdrawal(work, named, loads, fate);
    withdrawal.check();
    return withdrawal;
  }

  /** The same for standing loads, in the order of their commits, that a rebuild replaces. */
  static Withdrawal replacing(Work work, List<Entry> loads) {
    Withdrawal withdrawal = new Withdrawal(work, loads.get(0), loads, Request.State.REPLACED);
    withdrawal.check();
    return withdrawal;
  }

  /** Takes them out, in the name of a request. */
  void run(long request) {
    RecordTable.remove(work, loads);
    Revision.make(work, request, loads, fate);
  }

  private void check() {
    if (!named.isLoad()) {
      throw refusal(
          "it is a " + named.kind() + ", and the records that it removed are gone",
          "Load them again");
    }
    if (named.state() == Request.State.REPLACED) {
      throw refusal("it has been replaced by load " + named.replacedBy(), "Name that one");
    }
    if (!named.stands()) {
      throw refusal("it has been rolled back already", "`requests` lists those that stand");
    }
    // The loads are in the order of their commits, so what holds for the first holds for all.
    long position = new Positions(work).of(loads.get(0).id());
    for (Provenance.Reader reader : Provenance.readers(work)) {
      if (reader.subscriber().position() >= position) {
        throw refusal(
            "transfer "
                + reader.subscriber().name()
                + " has taken request "
                + loads.get(0).id()
                + " into "
                + reader.target().name(),
            "Load records that correct it; or first roll back request "
                + Provenance.firstTaking(work, reader, loads.get(0))
                + " of "
                + reader.target().name()
                + ", with --and-later if the transfer has run since");
      }
    }
    Provenance.refuseUnlessNewest(work, loads);
    List<String> had =
        Subscriber.all(work).stream()
            .filter(subscriber -> subscriber.offered() >= position)
            .map(Subscriber::name)
            .toList();
    if (!had.isEmpty()) {
      String names = String.join(", ", had);
      throw refusal(
          "request " + loads.get(0).id() + " has been delivered to " + names,
          "Load records that correct it; or undo it downstream first, and drop the "
              + (had.size() == 1 ? "subscriber " : "subscribers ")
              + names);
    }
  }

  private RefusedException refusal(String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE,
        "Request "
            + named.id()
            + " of "
            + work.store().name()
            + " cannot be "
            + (fate == Request.State.REPLACED ? "replaced" : "rolled back")
            + ": "
            + cause
            + ".\nNothing changed. "
            + wayOut
            + ".");
  }
}
