package io.afterimage.internal.query;

import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.CalendarPart;
import io.afterimage.model.FieldType;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Calendar parts, numbered as aggregates hold them: 2026, 20261 and 202603. */
final class Periods {
  private static final Pattern SPELLING =
      Pattern.compile("(\\d{4})(?:-Q([1-4])|-(0[1-9]|1[0-2]))?");

  private Periods() {}

  static FieldType type(CalendarPart part) {
    return part == CalendarPart.YEAR ? FieldType.INTEGER : FieldType.text("2026-03".length());
  }

  /** The number of the period that holds a shorter one, or is the same. */
  static Field<Object> around(
      Dialect dialect, CalendarPart part, CalendarPart shorter, Field<Object> number) {
    if (part == shorter) {
      return number;
    }
    Field<Object> year = dialect.quotient(number, perYear(shorter));
    if (part == CalendarPart.YEAR) {
      return dialect.cast(year, FieldType.INTEGER);
    }
    Field<Object> quarter = dialect.quotient(DSL.field("({0} - {1} * 100 + 2)", number, year), 3);
    return dialect.cast(DSL.field("{0} * 10 + {1}", year, quarter), FieldType.INTEGER);
  }

  /** A number as results show it: 2026, 2026-Q1 or 2026-03. */
  static Field<Object> spelled(Dialect dialect, CalendarPart part, Field<Object> number) {
    if (part == CalendarPart.YEAR) {
      return number;
    }
    Operators operators = dialect.operators();
    // A leading 1 keeps the zeros of an early year.
    Field<Object> digits =
        operators.toText(number.plus(Sql.number(10_000L * perYear(part))), FieldType.INTEGER);
    return operators.collated(
        dialect.cast(
            DSL.field(
                "({0} || {1} || {2})",
                DSL.field("substr({0}, 2, 4)", digits),
                Sql.text(part == CalendarPart.MONTH ? "-" : "-Q"),
                DSL.field("substr({0}, 6)", digits)),
            type(part)));
  }

  /** The last day of the period with this number. */
  static LocalDate lastDay(CalendarPart part, int number) {
    int within = number % perYear(part);
    int month =
        switch (part) {
          case YEAR -> 12;
          case QUARTER -> 3 * within;
          case MONTH -> within;
        };
    return LocalDate.of(number / perYear(part), month, 1).plusMonths(1).minusDays(1);
  }

  /** The last day of the period that a literal spells, if it spells one. */
  static Optional<LocalDate> lastDay(Object literal) {
    Matcher parts = SPELLING.matcher(literal.toString());
    if (!parts.matches()) {
      return Optional.empty();
    }
    CalendarPart part =
        parts.group(2) != null
            ? CalendarPart.QUARTER
            : parts.group(3) != null ? CalendarPart.MONTH : CalendarPart.YEAR;
    return Optional.of(lastDay(part, Integer.parseInt(parts.group().replaceAll("\\D", ""))));
  }

  private static int perYear(CalendarPart part) {
    return switch (part) {
      case YEAR -> 1;
      case QUARTER -> 10;
      case MONTH -> 100;
    };
  }
}
