package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.POSITION;
import static io.afterimage.internal.catalog.Tables.SOURCE_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER_POSITION;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * What a transfer has put into a target. It outlives a transfer that is dropped or led elsewhere,
 * and so tells that the target must be rebuilt.
 *
 * @param position how far it has read its source
 * @param fingerprint that of the rules by which it did
 */
public record TransferPosition(
    long transferId, long sourceId, long targetId, long position, String fingerprint) {
  /** What a match remembers of its rows. It lasts as long as the transfer's position. */
  public static final Table<?> MATCH_MEMBERS = Tables.MATCH_MEMBER;

  private static final Field<String> FINGERPRINT = Tables.text("fingerprint");

  /** Those of the transfers that have run into an object, by transfer id. */
  public static List<TransferPosition> into(DSLContext sql, long target) {
    return where(sql, OBJECT_ID.eq(target));
  }

  /** Those of the transfers that have read an object, by transfer id. */
  public static List<TransferPosition> from(DSLContext sql, long source) {
    return where(sql, SOURCE_ID.eq(source));
  }

  /** All of them, by the id of their target. */
  public static Map<Long, List<TransferPosition>> byTarget(DSLContext sql) {
    return where(sql, DSL.noCondition()).stream()
        .collect(Collectors.groupingBy(TransferPosition::targetId));
  }

  /** Makes this where the transfer stands. */
  public void save(DSLContext sql) {
    Map<Field<?>, Object> values =
        Map.of(SOURCE_ID, sourceId, POSITION, position, FINGERPRINT, fingerprint);
    if (sql.update(TRANSFER_POSITION).set(values).where(own()).execute() == 0) {
      sql.insertInto(TRANSFER_POSITION)
          .set(values)
          .set(OBJECT_ID, targetId)
          .set(TRANSFER_ID, transferId)
          .execute();
    }
  }

  /** Notes that the target holds nothing of this transfer any more. */
  public void forget(DSLContext sql) {
    sql.deleteFrom(TRANSFER_POSITION).where(own()).execute();
    sql.deleteFrom(MATCH_MEMBERS).where(own()).execute();
  }

  private Condition own() {
    return OBJECT_ID.eq(targetId).and(TRANSFER_ID.eq(transferId));
  }

  private static List<TransferPosition> where(DSLContext sql, Condition condition) {
    return sql.select(TRANSFER_ID, SOURCE_ID, OBJECT_ID, POSITION, FINGERPRINT)
        .from(TRANSFER_POSITION)
        .where(condition)
        .orderBy(TRANSFER_ID)
        .fetch(
            row ->
                new TransferPosition(
                    row.value1(), row.value2(), row.value3(), row.value4(), row.value5()));
  }
}
