package io.afterimage.internal.formula;

import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.time.LocalDate;
import java.util.List;
import org.jooq.impl.DSL;

/** Calendar parts, and arithmetic in days. */
final class Dates {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private Dates() {}

  /** The {@code year}, {@code month} or {@code day}. */
  static Term part(String part, Term term) {
    Term date = Types.date(term, part);
    return Term.cast(
        FieldType.INTEGER, List.of(date), on -> on.operators().datePart(part, date.sql(on)));
  }

  /** A date and some days, in either order. */
  static Term add(Term left, Term right) {
    return Types.isTime(left.type()) ? move(left, "+", right) : move(right, "+", left);
  }

  /** A date less some days, or the days between two dates. */
  static Term subtract(Term left, Term right) {
    return Types.isTime(right.type()) || right.literal() instanceof String
        ? Numbers.add(epochDay(left), "-", epochDay(right))
        : move(left, "-", right);
  }

  /** Empty outside the years that a date has. */
  private static Term move(Term date, String sign, Term days) {
    Term day = Numbers.add(epochDay(date), sign, Types.wholeNumber(days, "a date's " + sign));
    return Term.computed(
        FieldType.DATE,
        List.of(day, day, day),
        on ->
            DSL.field(
                "case when {0} between {1} and {2} then {3} end",
                day.sql(on),
                Sql.number(FIRST_DAY),
                Sql.number(LAST_DAY),
                on.operators().dateOfEpochDay(on.dialect().cast(day.sql(on), FieldType.INTEGER))));
  }

  private static Term epochDay(Term term) {
    if (term.is(FieldType.TIMESTAMP)) {
      throw new Refusal(
          "days are counted on dates, not on " + term.label() + ". Write cast(... as date)");
    }
    Term date = Types.date(term, "counting days");
    return Term.cast(FieldType.INTEGER, List.of(date), on -> on.operators().epochDay(date.sql(on)));
  }
}
