package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.PASS_RATE;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER_ID;

import io.afterimage.store.PassRate;
import java.util.Comparator;
import java.util.List;
import org.jooq.Field;

/** How the requests that one transfer made of the transaction's store fared in its checks. */
public record PassRates(Work work, long transfer) {
  private static final Field<Long> CHECKED = Tables.number("checked");
  private static final Field<Long> FAILED = Tables.number("failed");

  /** How many records were put to a check, and how many of them failed it. */
  public record Count(String check, long checked, long failed) {}

  /** Notes those of a request. */
  public void save(long request, List<Count> counts) {
    for (Count count : counts) {
      work.sql()
          .insertInto(PASS_RATE, OBJECT_ID, TRANSFER_ID, REQUEST_ID, NAME, CHECKED, FAILED)
          .values(
              work.store().id(), transfer, request, count.check(), count.checked(), count.failed())
          .execute();
    }
  }

  /** Those of the standing requests, by request and check. */
  public List<PassRate> all() {
    List<PassRate> all =
        work.sql()
            .select(REQUEST_ID, NAME, CHECKED, FAILED)
            .from(PASS_RATE)
            .where(OBJECT_ID.eq(work.store().id()), TRANSFER_ID.eq(transfer))
            .and(REQUEST_ID.notIn(work.requests().undone()))
            .fetch(row -> new PassRate(row.value1(), row.value2(), row.value3(), row.value4()));
    all.sort(Comparator.comparingLong(PassRate::request).thenComparing(PassRate::check));
    return all;
  }
}
