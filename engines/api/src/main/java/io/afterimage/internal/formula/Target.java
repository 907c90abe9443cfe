package io.afterimage.internal.formula;

import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import java.util.function.Function;
import org.jooq.Field;

/** What an expression is written for: an engine, and the column of each field. */
record Target(Dialect dialect, Function<String, Field<Object>> columns) {

  Operators operators() {
    return dialect.operators();
  }
}
