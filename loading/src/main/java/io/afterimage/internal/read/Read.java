package io.afterimage.internal.read;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.impl.DSL;

/**
 * What a read selects, as one transaction sees it.
 *
 * @param columns those that it yields
 * @param limit the most rows that it yields
 */
record Read(Relation relation, List<Column> columns, Condition filter, long limit) {
  static final long ALL = Long.MAX_VALUE;

  long count(Work work) {
    return Math.min(limit, work.session().count(relation.table(), filter));
  }

  /** For a caller, who may keep it for long. */
  Cursor open(Work work) {
    return work.session().handOver(cursor(work), types());
  }

  Cursor cursor(Work work) {

    List<Field<Object>> fields = Sql.fields(columns, relation.table());
    var sorted =
        DSL.select(fields)
            .from(relation.table())
            .where(limit == 0 ? DSL.falseCondition() : filter)
            .orderBy(relation.order());

    Select<?> query = limit == ALL || limit == 0 ? sorted : sorted.limit(DSL.inline(limit));
    return work.session().cursor(query, types());
  }

  private List<FieldType> types() {
    return columns.stream().map(Column::type).toList();
  }

  static long checkedLimit(long limit) {
    if (limit < 0) {
      throw new RefusedException(ErrorCode.NOT_APPLICABLE, "A limit cannot be negative.");
    }
    return limit;
  }
}
