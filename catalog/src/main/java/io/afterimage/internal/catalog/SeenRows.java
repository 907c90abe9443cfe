package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;
import static io.afterimage.internal.catalog.Tables.SEEN_ROW;

import com.google.common.collect.Lists;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The digests of the rows of a database that a store's loads have had, and that a later run will
 * meet again in its window.
 */
public record SeenRows(Work work) {
  /** The two halves of a digest, as a scratch table has them. */
  public static final List<Column> DIGEST =
      List.of(new Column("_high", FieldType.BIGINT), new Column("_low", FieldType.BIGINT));

  private static final Field<Long> HIGH = Tables.number("digest_high");
  private static final Field<Long> LOW = Tables.number("digest_low");
  private static final Field<Long> OUTDATED_BY = Tables.number("outdated_by");
  private static final int IDS_AT_ONCE = 500;

  /** Those of some digests that one of these loads has had, and none has found outdated. */
  public Set<UUID> among(List<UUID> digests, Set<Long> loads) {
    Set<UUID> seen = new HashSet<>();
    work.sql()
        .select(HIGH, LOW, REQUEST_ID, OUTDATED_BY)
        .from(SEEN_ROW)
        .where(
            own(),
            HIGH.in(digests.stream().map(one -> DSL.inline(one.getMostSignificantBits())).toList()))
        .forEach(
            row -> {
              if (loads.contains(row.value3()) && !loads.contains(row.value4())) {
                seen.add(new UUID(row.value1(), row.value2()));
              }
            });
    return seen;
  }

  /** Notes the digests in a scratch table for a load, and counts those that differ. */
  public long add(long load, Table<?> digests) {
    return work.session()
        .change(
            DSL.insertInto(SEEN_ROW, List.of(OBJECT_ID, REQUEST_ID, OUTDATED_BY, HIGH, LOW))
                .select(
                    DSL.selectDistinct(
                            DSL.inline(work.store().id()),
                            DSL.inline(load),
                            DSL.inline(0L),
                            DIGEST.get(0).in(digests),
                            DIGEST.get(1).in(digests))
                        .from(digests)));
  }

  /**
   * Notes that a transfer's load no longer found the rows of its earlier ones as they were, but for
   * those whose digests a scratch table has.
   */
  public void outdate(long transfer, long load, Table<?> unchanged) {
    Table<?> kept =
        work.session()
            .stage(
                "kept",
                DIGEST,
                DSL.selectDistinct(Sql.fields(DIGEST, unchanged)).from(unchanged),
                DIGEST);
    work.session()
        .change(
            DSL.update(SEEN_ROW)
                .set(OUTDATED_BY, load)
                .where(
                    own(),
                    REQUEST_ID.in(work.requests().ofTransfer(transfer)),
                    OUTDATED_BY.eq(0L).or(OUTDATED_BY.in(work.requests().undone())))
                .andNotExists(
                    DSL.selectOne()
                        .from(kept)
                        .where(
                            DIGEST.get(0).in(kept).eq(DSL.field("{0}.{1}", SEEN_ROW, HIGH)),
                            DIGEST.get(1).in(kept).eq(DSL.field("{0}.{1}", SEEN_ROW, LOW)))));
  }

  /** Hands the digests of a load on to the one that takes its place. */
  public void pass(long load, long successor) {
    for (Field<Long> request : List.of(REQUEST_ID, OUTDATED_BY)) {
      work.sql().update(SEEN_ROW).set(request, successor).where(own(), request.eq(load)).execute();
    }
  }

  /** The loads that have digests. */
  public Set<Long> loads() {
    return work.sql().selectDistinct(REQUEST_ID).from(SEEN_ROW).where(own()).fetchSet(REQUEST_ID);
  }

  /** Drops the digests of some loads. */
  public void forget(List<Long> loads) {
    for (List<Long> some : Lists.partition(loads, IDS_AT_ONCE)) {
      work.sql().deleteFrom(SEEN_ROW).where(own(), REQUEST_ID.in(some)).execute();
    }
  }

  private Condition own() {
    return OBJECT_ID.eq(DSL.inline(work.store().id()));
  }
}
