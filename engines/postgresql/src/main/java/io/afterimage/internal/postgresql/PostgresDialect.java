package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.model.FieldType;
import org.jooq.SQLDialect;

/** How PostgreSQL spells things. */
final class PostgresDialect implements Dialect {
  static final PostgresDialect INSTANCE = new PostgresDialect();

  @Override
  public SQLDialect family() {
    return SQLDialect.POSTGRES;
  }

  @Override
  public Operators operators() {
    return PostgresOperators.INSTANCE;
  }

  /** The collation C sorts UTF-8 by code point, whatever the database's locale. */
  @Override
  public String columnType(FieldType type) {
    return typeName(type) + (type.isText() ? " collate \"C\"" : "");
  }

  @Override
  public Bulk bulk() {
    return new PostgresBulk();
  }
}
