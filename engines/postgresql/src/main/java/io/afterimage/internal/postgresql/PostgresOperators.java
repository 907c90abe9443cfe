package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** How PostgreSQL computes formulas. */
final class PostgresOperators implements Operators {
  static final PostgresOperators INSTANCE = new PostgresOperators();

  /** Its own division picks a scale and rounds, so cut off one place further and round once. */
  @Override
  public Field<Object> divide(
      Field<Object> dividend,
      FieldType dividendType,
      Field<Object> divisor,
      FieldType divisorType) {
    int places = QUOTIENT_SCALE + 1;
    return round(
        DSL.field("div({0} * 1e" + places + ", nullif({1}, 0)) * 1e-" + places, dividend, divisor),
        QUOTIENT_SCALE);
  }

  @Override
  public Field<Object> roundDouble(Field<Object> number, int places) {
    return round(DSL.field("cast({0} as numeric)", number), places);
  }

  @Override
  public Field<Object> toText(Field<Object> value, FieldType type) {
    return type.equals(FieldType.DATE)
        ? DSL.field("to_char(cast({0} as timestamp), 'YYYY-MM-DD')", value)
        : Operators.super.toText(value, type);
  }

  @Override
  public Field<Object> collated(Field<Object> text) {
    return DSL.field("({0} collate \"C\")", text);
  }

  /** Translating is slow, and text in ASCII does not need it. */
  @Override
  public Field<Object> changeCase(Field<Object> text, LetterCase letterCase) {
    return DSL.field(
        "case when octet_length({0}) = length({0}) then "
            + letterCase.name()
            + "({0}) else translate({0}, {1}, {2}) end",
        collated(text),
        Sql.text(letterCase.from()),
        Sql.text(letterCase.to()));
  }
}
