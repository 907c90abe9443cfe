package io.afterimage.internal.journal;

import static io.afterimage.internal.catalog.ChainDefinitions.CHAIN_ID;

import io.afterimage.internal.catalog.Tables;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;

/** The occasions that each chain has had a run for. They move in the transaction that begins it. */
public final class Marks {
  private static final Table<?> SCHEDULE = Tables.table("afterimage_schedule");
  private static final Field<Long> SERVED = Tables.number("served_through");
  private static final Table<?> ARRIVAL = Tables.table("afterimage_arrival");
  private static final Field<String> DIGEST = Tables.text("digest");

  private final DSLContext sql;

  Marks(DSLContext sql) {
    this.sql = sql;
  }

  /** By the id of each chain with a schedule, the time through which that needs no more runs. */
  public Map<Long, Instant> served() {
    Map<Long, Instant> served = new HashMap<>();
    sql.select(CHAIN_ID, SERVED)
        .from(SCHEDULE)
        .forEach(row -> served.put(row.value1(), Instant.ofEpochMilli(row.value2())));
    return served;
  }

  /** See {@link #served}. */
  public void serve(long chain, Instant through) {
    long millis = through.toEpochMilli();
    if (sql.update(SCHEDULE).set(SERVED, millis).where(CHAIN_ID.eq(chain)).execute() == 0) {
      sql.insertInto(SCHEDULE, CHAIN_ID, SERVED).values(chain, millis).execute();
    }
  }

  /** The files that were waiting when one last started the chain. */
  public Set<String> arrivals(long chain) {
    return sql.select(DIGEST).from(ARRIVAL).where(CHAIN_ID.eq(chain)).fetchSet(DIGEST);
  }

  /** See {@link #arrivals}. */
  public void setArrivals(long chain, Set<String> files) {
    sql.deleteFrom(ARRIVAL).where(CHAIN_ID.eq(chain)).execute();
    files.forEach(file -> sql.insertInto(ARRIVAL, CHAIN_ID, DIGEST).values(chain, file).execute());
  }

  /** Forgets all about a chain. */
  public void forget(long chain) {
    sql.deleteFrom(SCHEDULE).where(CHAIN_ID.eq(chain)).execute();
    setArrivals(chain, Set.of());
  }
}
