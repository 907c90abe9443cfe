package io.afterimage.internal.catalog;

import org.jooq.DSLContext;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where a store's history starts.
 *
 * @param purgedThrough the last request whose history is gone, or 0
 * @param firstLoad the activation whose images are read from the rows that it made, or 0
 * @param firstChecksum of those images, since nothing else could tell that the rows were damaged
 */
public record LogMarks(long purgedThrough, long firstLoad, @Nullable String firstChecksum) {
  static final Field<Long> PURGED_THROUGH = Tables.number("purged_through");
  private static final Field<Long> FIRST_LOAD = Tables.number("first_load");
  private static final Field<String> FIRST_CHECKSUM = Tables.text("first_checksum");

  /** The marks of the transaction's store. */
  public static LogMarks of(Work work) {
    return work.sql()
        .select(PURGED_THROUGH, FIRST_LOAD, FIRST_CHECKSUM)
        .from(Tables.OBJECT)
        .where(Tables.ID.eq(work.store().id()))
        .fetchSingle(row -> new LogMarks(row.value1(), row.value2(), row.value3()));
  }

  /** Makes these the marks of the transaction's store. */
  public void save(Work work) {
    work.sql()
        .update(Tables.OBJECT)
        .set(PURGED_THROUGH, purgedThrough)
        .set(FIRST_LOAD, firstLoad)
        .set(FIRST_CHECKSUM, firstChecksum)
        .where(Tables.ID.eq(work.store().id()))
        .execute();
  }

  /** Notes that every store's first load has had its images written down like any others. */
  public static void forgetFirstLoads(DSLContext sql) {
    sql.update(Tables.OBJECT).set(FIRST_LOAD, 0L).setNull(FIRST_CHECKSUM).execute();
  }

  static void create(DSLContext sql, long object) {
    sql.insertInto(Tables.OBJECT, Tables.ID, PURGED_THROUGH, FIRST_LOAD)
        .values(object, 0L, 0L)
        .execute();
  }
}
