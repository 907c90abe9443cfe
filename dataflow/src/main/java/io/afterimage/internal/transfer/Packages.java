package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.model.FieldType;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Writes a transfer's records into a table that has the columns of a queue. */
final class Packages {
  /** A record's place in its load, from 1. */
  static final Column NUMBER = new Column("_number", FieldType.BIGINT);

  private Packages() {}

  /** Writes records that have a {@link #NUMBER} under a request, and counts them. */
  static long write(
      Work work, Table<?> table, long request, List<Assignment> assignments, Layer records) {
    return copy(
        work,
        table,
        request,
        assignments.stream().map(one -> one.field().column()).toList(),
        records);
  }

  /** The same for some columns of the table. */
  static long copy(Work work, Table<?> table, long request, List<Column> columns, Layer records) {
    Field<Object> number = records.get(NUMBER);
    // One package holds all records of each semantic key.
    Field<Object> full =
        work.store().definition().semanticKey().isEmpty()
            ? work.dialect().quotient(number.minus(Sql.number(1)), Technical.PACKAGE_SIZE)
            : Sql.number(0);
    return work.session()
        .insert(
            table,
            Sql.concat(columns, Technical.ALL),
            DSL.select(Sql.fields(columns, records.table()))
                .select(
                    Sql.number(request),
                    full.plus(Sql.number(1)),
                    number.minus(full.times(DSL.inline(Technical.PACKAGE_SIZE))),
                    records.get(Technical.MODE))
                .from(records.table()));
  }

  /** The ids of the fields that rules write, each with its update rule. */
  static Map<Integer, UpdateRule> sent(List<Assignment> assignments) {
    return assignments.stream()
        .collect(Collectors.toMap(one -> one.field().id(), Assignment::update));
  }
}
