package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** How DuckDB computes formulas. */
final class DuckDbOperators implements Operators {
  static final DuckDbOperators INSTANCE = new DuckDbOperators();

  /** The digits of its widest decimal, all of which a hugeint holds. */
  private static final int WIDEST = 38;

  /** Its own division gives a double, so divide whole numbers to one place more, and round. */
  @Override
  public Field<Object> divide(
      Field<Object> dividend,
      FieldType dividendType,
      Field<Object> divisor,
      FieldType divisorType) {
    int places = QUOTIENT_SCALE + 1;
    int shift = places + divisorType.scale() - dividendType.scale();
    Field<Object> top = unscaled(dividend, dividendType);
    Field<Object> bottom = DSL.field("nullif({0}, 0)", unscaled(divisor, divisorType));
    Field<Object> quotient;
    if (shift < 0) {
      quotient = DSL.field("divide(divide({0}, {1}), {2})", top, powerOfTen(-shift), bottom);
    } else if (digits(dividendType) + shift <= WIDEST) {
      quotient = DSL.field("divide({0} * {1}, {2})", top, powerOfTen(shift), bottom);
    } else if (digits(divisorType) + shift <= WIDEST && isColumn(dividend) && isColumn(divisor)) {
      // Columns cost nothing to repeat, while a lambda takes milliseconds to plan.
      quotient =
          DSL.field(
              "case when {3} <> 0 then divide({0}, {1}) * {2} + divide({0} % {1} * {2}, {1}) end",
              top, unscaled(divisor, divisorType), powerOfTen(shift), divisor);
    } else {
      quotient = longDivision(top, bottom, shift, WIDEST - digits(divisorType));
    }
    Field<Object> unit = DSL.field(BigDecimal.ONE.movePointLeft(places).toPlainString());
    // The cast rounds half away from zero, and is quicker to plan than the function.
    return wide(DSL.field("{0} * {1}", wide(quotient, 0), unit), QUOTIENT_SCALE);
  }

  @Override
  public Field<Object> roundDouble(Field<Object> number, int places) {
    return wide(DSL.field("printf('%.14e', {0})", number), places);
  }

  /** Its direct cast is not always the nearest double. */
  @Override
  public Field<Object> toDouble(Field<Object> number) {
    return DSL.field("cast(cast({0} as varchar) as double)", number);
  }

  /** A number too large for the other's scale is beyond all its values, so any such one will do. */
  @Override
  public Field<Object> comparableNumber(Field<Object> number, FieldType type, FieldType other) {
    if (digits(type) - type.scale() + other.scale() <= WIDEST) {
      return number;
    }
    BigDecimal beyond = BigDecimal.TEN.pow(digits(other) - other.scale());
    return DSL.field(
        "coalesce(try_cast({0} as decimal(" + WIDEST + "," + other.scale() + ")), {1})",
        number,
        wide(DSL.field("sign({0}) * cast('" + beyond + "' as hugeint)", number), other.scale()));
  }

  /** A decimal with no room for whole digits would print without its leading zero. */
  @Override
  public Field<Object> toText(Field<Object> value, FieldType type) {
    return Operators.super.toText(type.scale() > 0 ? wide(value, type.scale()) : value, type);
  }

  /** Translating is slow, and text in ASCII does not need it. */
  @Override
  public Field<Object> changeCase(Field<Object> text, LetterCase letterCase) {
    return DSL.field(
        "case when strlen({0}) = length({0}) then "
            + letterCase.name()
            + "({0}) else translate({0}, {1}, {2}) end",
        text,
        Sql.text(letterCase.from()),
        Sql.text(letterCase.to()));
  }

  @Override
  public Field<Object> bytes(Field<Object> text) {
    return DSL.field("strlen({0})", text);
  }

  /** Brings down as many zeros at a time as fit beside the remainder. */
  private static Field<Object> longDivision(
      Field<Object> dividend, Field<Object> divisor, int zeros, int zerosAtOnce) {
    // A list of one [quotient, remainder, divisor] lets a lambda name what would be repeated.
    Field<Object> state =
        DSL.field(
            "list_transform([[{0}, {1}]], lambda _s: [divide(_s[1], _s[2]), _s[1] % _s[2], _s[2]])",
            dividend, divisor);
    for (int left = zeros; left > 0; left -= zerosAtOnce) {
      state =
          DSL.field(
              "list_transform({0}, lambda _s:"
                  + " [_s[1] * {1} + divide(_s[2] * {1}, _s[3]), _s[2] * {1} % _s[3], _s[3]])",
              state, powerOfTen(Math.min(left, zerosAtOnce)));
    }
    return DSL.field("{0}[1][1]", state);
  }

  /** The digits of a number as a whole number. */
  private static Field<Object> unscaled(Field<Object> number, FieldType type) {
    if (type.scale() == 0) {
      return DSL.field("cast({0} as hugeint)", number);
    }
    return digits(type) + type.scale() <= WIDEST
        ? DSL.field(
            "cast({0} * {1} as hugeint)",
            wide(number, type.scale()), wide(powerOfTen(type.scale()), 0))
        : DSL.field("cast(replace(cast({0} as varchar), '.', '') as hugeint)", number);
  }

  private static Field<Object> wide(Field<Object> number, int scale) {
    return DSL.field("cast({0} as decimal(" + WIDEST + "," + scale + "))", number);
  }

  private static Field<Object> powerOfTen(int exponent) {
    return DSL.field("cast('1" + "0".repeat(exponent) + "' as hugeint)");
  }

  private static boolean isColumn(Field<Object> value) {
    return value.getQualifiedName().qualified();
  }

  private static int digits(FieldType type) {
    return type.largest().precision();
  }
}
