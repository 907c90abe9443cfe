package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

/** How DuckDB spells things. */
final class DuckDbDialect implements Dialect {
  static final DuckDbDialect INSTANCE = new DuckDbDialect();

  private final Optional<Columnar> columnar = Optional.of(new DuckDbColumnar(this));

  @Override
  public SQLDialect family() {
    return SQLDialect.DUCKDB;
  }

  @Override
  public Operators operators() {
    return DuckDbOperators.INSTANCE;
  }

  @Override
  public String uncompressed() {
    return " using compression uncompressed";
  }

  @Override
  public Field<Object> quotient(Field<Object> dividend, long divisor) {
    return DSL.field("divide({0}, {1})", dividend, Sql.number(divisor));
  }

  @Override
  public Optional<Columnar> columnar() {
    return columnar;
  }

  @Override
  public Bulk bulk() {
    return new DuckDbBulk(columnar.orElseThrow());
  }
}
