package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.POSITION;
import static io.afterimage.internal.catalog.Tables.SUBSCRIBER;

import io.afterimage.internal.engine.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Field;

/**
 * Where a subscriber stands.
 *
 * @param position what it has acknowledged; before its first acknowledgement, where it starts
 * @param offered what it has been handed, acknowledged or not
 */
public record Subscriber(String name, long position, long offered, boolean hasAcknowledged) {
  private static final Field<Long> OFFERED = Tables.number("offered_position");
  private static final Field<Boolean> ACKNOWLEDGED = Tables.truth("has_acknowledged");

  /** The subscribers of the transaction's store, by name. */
  public static List<Subscriber> all(Work work) {
    return work.sql()
        .select(NAME, POSITION, OFFERED, ACKNOWLEDGED)
        .from(SUBSCRIBER)
        .where(OBJECT_ID.eq(work.store().id()))
        .orderBy(NAME)
        .fetch(row -> new Subscriber(row.value1(), row.value2(), row.value3(), row.value4()));
  }

  /** All who read the store's deltas, and so hold its purge back: subscribers, then transfers. */
  public static List<Subscriber> withTransfers(Work work) {
    return Sql.concat(
        all(work), Provenance.readers(work).stream().map(Provenance.Reader::subscriber).toList());
  }

  /** The subscriber of this name, if there is one. */
  public static Optional<Subscriber> named(Work work, String name) {
    return all(work).stream().filter(subscriber -> subscriber.name().equals(name)).findFirst();
  }

  /** Forgets a subscriber, and says whether there was one. */
  public static boolean drop(Work work, String name) {
    return work.sql()
            .deleteFrom(SUBSCRIBER)
            .where(OBJECT_ID.eq(work.store().id()), Tables.hasName(name))
            .execute()
        > 0;
  }

  /** Makes this where the subscriber stands. */
  public Subscriber save(Work work) {
    Map<Field<?>, Object> values =
        Map.of(POSITION, position, OFFERED, offered, ACKNOWLEDGED, hasAcknowledged);
    long object = work.store().id();
    if (work.sql()
            .update(SUBSCRIBER)
            .set(values)
            .where(OBJECT_ID.eq(object), NAME.eq(name))
            .execute()
        == 0) {
      work.sql()
          .insertInto(SUBSCRIBER)
          .set(values)
          .set(OBJECT_ID, object)
          .set(NAME, name)
          .execute();
    }
    return this;
  }
}
