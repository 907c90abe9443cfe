package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;
import static io.afterimage.internal.catalog.Tables.REVISION;

import io.afterimage.store.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Field;

/**
 * How a rollback or a replacement changed the state of an earlier request. Read backwards,
 * revisions tell which loads stood at any point of the log.
 */
public record Revision(long request, long revised, Request.State before, Request.State after) {
  private static final Field<Long> REVISED = Tables.number("revised_id");
  private static final Field<String> BEFORE = Tables.text("state_before");
  private static final Field<String> AFTER = Tables.text("state_after");

  /** All revisions of the transaction's store, by the request that made them. */
  public static Map<Long, List<Revision>> byRequest(Work work) {
    return work
        .sql()
        .select(REQUEST_ID, REVISED, BEFORE, AFTER)
        .from(REVISION)
        .where(OBJECT_ID.eq(work.store().id()))
        .fetch(
            row ->
                new Revision(
                    row.value1(),
                    row.value2(),
                    Request.State.valueOf(row.value3()),
                    Request.State.valueOf(row.value4())))
        .stream()
        .collect(Collectors.groupingBy(Revision::request));
  }

  /** Changes the state of requests, and remembers who did. */
  public static void make(Work work, long request, List<Entry> revised, Request.State after) {
    for (Entry entry : revised) {
      work.sql()
          .insertInto(REVISION, OBJECT_ID, REQUEST_ID, REVISED, BEFORE, AFTER)
          .values(work.store().id(), request, entry.id(), entry.state().name(), after.name())
          .execute();
    }
    work.requests().setState(revised, after);
  }
}
