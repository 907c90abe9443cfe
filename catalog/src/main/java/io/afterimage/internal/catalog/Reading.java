package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.READING;
import static io.afterimage.internal.catalog.Tables.REQUEST_ID;
import static io.afterimage.internal.catalog.Tables.SOURCE_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER_ID;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.Record;

/**
 * What one load took from a source outside the warehouse. It commits with the load and shares its
 * fate, so the readings of the standing loads are a transfer's position.
 *
 * @param staged the request of the staging store that keeps the records, or 0
 */
public record Reading(Entry load, Piece piece, long staged) {
  private static final Field<String> DIGEST = Tables.text("digest");
  private static final Field<String> MARK = Tables.text("mark");
  private static final Field<Long> STAGED = Tables.number("staged_request");

  /**
   * A file, or a stretch of rows.
   *
   * @param digest that of a file's content; else empty
   * @param mark where it stands, in the source's own terms
   */
  public record Piece(String name, String digest, String mark) {}

  /** Those of a transfer's loads from its present source, in the order of their commits. */
  public static List<Reading> of(Work target, StoredTransfer transfer) {
    Map<Long, ? extends Record> rows =
        target
            .sql()
            .select(REQUEST_ID, NAME, DIGEST, MARK, STAGED)
            .from(READING)
            .where(
                OBJECT_ID.eq(target.store().id()),
                TRANSFER_ID.eq(transfer.id()),
                SOURCE_ID.eq(transfer.sourceId()))
            .fetchMap(REQUEST_ID);
    List<Reading> all = new ArrayList<>();
    for (Entry load : rows.isEmpty() ? List.<Entry>of() : target.requests().all()) {
      Record row = rows.get(load.id());
      if (row != null) {
        all.add(
            new Reading(
                load, new Piece(row.get(NAME), row.get(DIGEST), row.get(MARK)), row.get(STAGED)));
      }
    }
    return all;
  }

  /** Notes what a load takes. */
  public static void save(
      Work target, StoredTransfer transfer, long load, Piece piece, long staged) {
    target
        .sql()
        .insertInto(READING)
        .set(OBJECT_ID, target.store().id())
        .set(REQUEST_ID, load)
        .set(TRANSFER_ID, transfer.id())
        .set(SOURCE_ID, transfer.sourceId())
        .set(NAME, piece.name)
        .set(DIGEST, piece.digest)
        .set(MARK, piece.mark)
        .set(STAGED, staged)
        .execute();
  }

  /** Gives the piece another mark. */
  public void remark(Work target, String mark) {
    target
        .sql()
        .update(READING)
        .set(MARK, mark)
        .where(OBJECT_ID.eq(target.store().id()), REQUEST_ID.eq(load.id()))
        .execute();
  }
}
