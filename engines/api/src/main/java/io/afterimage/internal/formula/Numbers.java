package io.afterimage.internal.formula;

import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Exact arithmetic. A result has as many digits as it can need, up to the widest decimal. */
final class Numbers {
  private Numbers() {}

  /** The narrowest type for all of these exact numbers. */
  static FieldType common(List<Term> numbers) {
    if (numbers.stream().noneMatch(number -> number.type().kind() == FieldType.Kind.DECIMAL)) {
      boolean isLong = numbers.stream().anyMatch(number -> number.is(FieldType.BIGINT));
      return isLong ? FieldType.BIGINT : FieldType.INTEGER;
    }
    return decimal(
        numbers.stream().mapToInt(Numbers::wholeDigits).max().orElseThrow(),
        numbers.stream().mapToInt(Numbers::scale).max().orElseThrow());
  }

  /** A sum or a difference. */
  static Term add(Term left, String sign, Term right) {
    Term first = Types.number(left, sign);
    Term second = Types.number(right, sign);
    int whole = Math.max(wholeDigits(first), wholeDigits(second)) + 1;
    return infix(first, sign, second, decimal(whole, Math.max(scale(first), scale(second))));
  }

  static Term multiply(Term left, Term right) {
    Term first = Types.number(left, "*");
    Term second = Types.number(right, "*");
    int whole = wholeDigits(first) + wholeDigits(second);
    return infix(first, "*", second, decimal(whole, scale(first) + scale(second)));
  }

  static Term divide(Term left, Term right) {
    Term top = Types.number(left, "/");
    Term bottom = Types.number(right, "/");
    return Term.cast(
        decimal(wholeDigits(top) + scale(bottom) + 1, Operators.QUOTIENT_SCALE),
        List.of(top, bottom, bottom),
        on -> on.operators().divide(top.sql(on), top.type(), bottom.sql(on), bottom.type()));
  }

  static Term remainder(Term left, Term right) {
    Term top = Types.number(left, "mod");
    Term bottom = Types.number(right, "mod");
    int scale = Math.max(scale(top), scale(bottom));
    FieldType both = decimal(Math.max(wholeDigits(top), wholeDigits(bottom)), scale);
    return Term.cast(
        decimal(Math.min(wholeDigits(top), wholeDigits(bottom)), scale),
        List.of(top, bottom, bottom),
        on ->
            on.operators()
                .remainder(
                    on.dialect().cast(top.sql(on), both), on.dialect().cast(bottom.sql(on), both)));
  }

  static Term negate(Term term) {
    if (term.literal() instanceof Double number) {
      return Literals.number(0 - number);
    }
    return Literals.exactValue(term)
        .map(value -> Literals.number(value.negate()))
        .orElseGet(() -> signed("- {0}", Types.number(term, "-")));
  }

  static Term abs(Term term) {
    return signed("abs({0})", Types.number(term, "abs"));
  }

  static Term round(Term term, Term placesTerm) {
    int places = places(placesTerm);
    if (term.is(FieldType.DOUBLE)) {
      if (places < 0) {
        throw new Refusal("a double is rounded to 0 places or more. Round the result again");
      }
      return Term.cast(
          decimal(Limits.DECIMAL_DIGITS, places),
          List.of(term),
          on -> on.operators().roundDouble(term.sql(on), places));
    }
    Term number = Types.number(term, "round");
    if (places >= scale(number)) {
      return number;
    }
    // DuckDB rounds within the digits of the operand's type.
    FieldType roomy = decimal(wholeDigits(number) + 1, scale(number));
    return Term.cast(
        decimal(wholeDigits(number) + 1, Math.max(places, 0)),
        List.of(number),
        on -> on.operators().round(widened(number, roomy, on), places));
  }

  static Term floor(Term term) {
    Term number = Types.number(term, "floor");
    return scale(number) == 0
        ? number
        : Term.cast(
            decimal(wholeDigits(number) + 1, 0),
            List.of(number),
            on -> on.operators().floor(number.sql(on)));
  }

  static Term ceil(Term term) {
    return negate(floor(negate(Types.number(term, "ceil"))));
  }

  /** A whole number as an integer, with all beyond a bound counted as that bound. */
  static Term clamp(Term number, int least, int most) {
    Optional<BigDecimal> known = Literals.exactValue(number);
    if (known.isPresent()) {
      return Literals.number(known.get().max(new BigDecimal(least)).min(new BigDecimal(most)));
    }
    return Term.computed(
        FieldType.INTEGER,
        List.of(number, number, number),
        on ->
            DSL.field(
                "case when {0} < {1} then {1} when {0} > {2} then {2} else cast({0} as integer) end",
                number.sql(on), Sql.number(least), Sql.number(most)));
  }

  private static int places(Term term) {
    if (term.literal() instanceof Integer places
        && Math.abs((long) places) <= Limits.DECIMAL_DIGITS) {
      return places;
    }
    throw new Refusal(
        "round cannot take "
            + term.label()
            + " as its places. Write a whole number from -31 to 31, as in round(price, 2)");
  }

  private static Term infix(Term left, String sign, Term right, FieldType result) {
    return Term.cast(
        result,
        List.of(left, right),
        on ->
            DSL.field(
                "{0} " + sign + " {1}", widened(left, result, on), widened(right, result, on)));
  }

  private static Term signed(String template, Term number) {
    FieldType result = decimal(wholeDigits(number), scale(number));
    return Term.cast(
        result, List.of(number), on -> DSL.field(template, widened(number, result, on)));
  }

  /** Engines compute in the width of the operands, so these get the digits of the result. */
  private static Field<Object> widened(Term operand, FieldType result, Target target) {
    FieldType wide = FieldType.decimal(result.size(), scale(operand));
    return Types.convert(operand, wide).sql(target);
  }

  private static FieldType decimal(int wholeDigits, int scale) {
    if (scale > Limits.DECIMAL_DIGITS) {
      throw new Refusal(
          "a product in it has "
              + scale
              + " decimal places, and a number holds "
              + Limits.DECIMAL_DIGITS
              + " digits. Round a factor first");
    }
    return FieldType.decimal(
        Math.max(1, Math.min(wholeDigits + scale, Limits.DECIMAL_DIGITS)), scale);
  }

  private static int wholeDigits(Term number) {
    BigDecimal largest = Literals.exactValue(number).orElseGet(number.type()::largest);
    return Math.max(0, largest.precision() - largest.scale());
  }

  private static int scale(Term number) {
    return number.type().scale();
  }
}
