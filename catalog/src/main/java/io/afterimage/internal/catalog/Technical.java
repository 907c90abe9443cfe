package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The columns that say where a record or an image stands. No field's name starts as theirs do. */
public final class Technical {
  /** The request that wrote it. */
  public static final Column REQUEST = new Column("_request", FieldType.BIGINT);

  /** Its package in the request, from 1. */
  public static final Column PACKAGE = new Column("_package", FieldType.INTEGER);

  /** Its number in the package, from 1. */
  public static final Column RECORD = new Column("_record", FieldType.BIGINT);

  /** The code of its record mode; never NULL. */
  public static final Column MODE = new Column("_recordmode", FieldType.text(1));

  /** Request, package and record: the key and the order. */
  public static final List<Column> ADDRESS = List.of(REQUEST, PACKAGE, RECORD);

  /** All four. */
  public static final List<Column> ALL = List.of(REQUEST, PACKAGE, RECORD, MODE);

  /** The mode of a snapshot's record that leaves the row of its key as it is. No log shows it. */
  public static final String KEEP = "K";

  /**
   * The mode of a before image whose sum has been dropped from the store. It still makes its key's
   * row, as it did by that sum. No log shows it.
   */
  public static final String MAKES_ROW = "M";

  /** The most records in a package of a queue or a change log. */
  public static final int PACKAGE_SIZE = 50_000;

  private Technical() {}

  /** A record's number in a load whose packages were filled one after the other, from 1. */
  public static Field<Object> ordinal(Dialect dialect, Table<?> records) {
    return dialect
        .cast(PACKAGE.in(records), FieldType.BIGINT)
        .minus(Sql.number(1))
        .times(DSL.inline(PACKAGE_SIZE))
        .plus(RECORD.in(records));
  }

  /** Whether a row of the table has one of these modes. */
  public static Condition hasMode(Table<?> table, RecordMode... modes) {
    return MODE.in(table).in(Stream.of(modes).map(mode -> Sql.text(mode.code())).toList());
  }

  /** Whether a row of the table belongs to one of the requests. */
  public static Condition ofRequests(Table<?> table, List<Entry> requests) {
    return REQUEST
        .in(table)
        .in(requests.stream().map(request -> Sql.number(request.id())).toList());
  }

  /** Whether a row of the table belongs to the request. */
  public static Condition ofRequest(Table<?> table, long request) {
    return REQUEST.in(table).eq(Sql.number(request));
  }
}
