package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.POSITION;
import static io.afterimage.internal.catalog.Tables.REQUEST;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.afterimage.store.Request;
import java.util.HashMap;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Which step of which chain run made a request. It is noted in the request's own transaction. */
public record StepRequests(DSLContext sql) {
  /** The column that names a run. */
  public static final Field<Long> RUN_ID = Tables.number("run_id");

  /** The column that names a step of a run. */
  public static final Field<String> STEP = Tables.text("step_name");

  /** Noted in the place of a request, it says that the step has done all its work. */
  public static final long COMPLETE = 0;

  private static final Table<?> MADE = Tables.table("afterimage_step_request");

  // Not object_id: that would be ambiguous beside the request's own columns.
  private static final Field<Long> MADE_IN = Tables.number("request_object");

  /** Notes one request if a condition holds, and returns how many it noted. */
  public int note(long run, String step, long object, long request, Condition provided) {
    return sql.insertInto(MADE, RUN_ID, STEP, MADE_IN, REQUEST_ID)
        .select(
            DSL.select(DSL.inline(run), DSL.inline(step), DSL.inline(object), DSL.inline(request))
                .where(provided))
        .execute();
  }

  /** Whether a step has committed any. */
  public boolean any(long run, String step) {
    return sql.fetchCount(MADE, RUN_ID.eq(run), STEP.eq(step)) > 0;
  }

  /** See {@link #COMPLETE}. */
  public boolean isComplete(long run, String step) {
    return sql.fetchCount(MADE, RUN_ID.eq(run), STEP.eq(step), REQUEST_ID.eq(COMPLETE)) > 0;
  }

  /** Those that still exist, by step, in the order of their commits. */
  public ListMultimap<String, Request> where(Condition steps, Definitions definitions) {
    Map<Long, String> names = new HashMap<>();
    ListMultimap<String, Request> made = ArrayListMultimap.create();
    for (Record row :
        sql.select(Entry.COLUMNS)
            .select(STEP)
            .from(MADE)
            .join(REQUEST)
            .on(OBJECT_ID.eq(MADE_IN), ID.eq(REQUEST_ID))
            .where(steps)
            .orderBy(POSITION)
            .fetch()) {
      String object =
          names.computeIfAbsent(
              row.get(OBJECT_ID), id -> definitions.byId(id).orElseThrow().name());
      made.put(row.get(STEP), new Entry(row).toRequest(object));
    }
    return made;
  }

  /** Gives another run the requests of some steps too. */
  public void copy(Condition steps, long toRun) {
    sql.insertInto(MADE, RUN_ID, STEP, MADE_IN, REQUEST_ID)
        .select(DSL.select(DSL.inline(toRun), STEP, MADE_IN, REQUEST_ID).from(MADE).where(steps))
        .execute();
  }

  /** Forgets the notes of some runs. The requests stay. */
  public void forget(Condition runs) {
    sql.deleteFrom(MADE).where(runs).execute();
  }
}
