package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Session;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.Field;
import org.jooq.Param;
import org.jooq.impl.DSL;

/**
 * How far some objects have come. While their stamp stays the same, so do their rows, in whichever
 * process they are written.
 *
 * @param positions that of each object's last request. The highest alone would not do: requests of
 *     different objects can commit out of the order of their positions
 * @param purges how far each is purged, since a purge can remove records and is no request
 */
public record Stamp(Map<Long, Long> positions, Map<Long, Long> purges) {
  /** The stamp of these objects, as the session's transaction sees them. */
  public static Stamp of(Session session, Collection<Long> objects) {
    List<Param<Long>> ids = objects.stream().map(DSL::inline).toList();
    Field<Long> last = DSL.max(Tables.POSITION);
    return new Stamp(
        session
            .sql()
            .select(Tables.OBJECT_ID, last)
            .from(Tables.REQUEST)
            .where(Tables.OBJECT_ID.in(ids))
            .groupBy(Tables.OBJECT_ID)
            .fetchMap(Tables.OBJECT_ID, last),
        session
            .sql()
            .select(Tables.ID, LogMarks.PURGED_THROUGH)
            .from(Tables.OBJECT)
            .where(Tables.ID.in(ids))
            .fetchMap(Tables.ID, LogMarks.PURGED_THROUGH));
  }

  /** The objects that it is about. */
  public Set<Long> objects() {
    return purges.keySet();
  }
}
