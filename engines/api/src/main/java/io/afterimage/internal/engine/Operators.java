package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * The operations of formulas that engines spell differently, each with one result on all of them.
 * The defaults are what DuckDB and PostgreSQL share.
 *
 * <p>NULL gives NULL unless a method says otherwise, and no text is ever empty. The caller casts a
 * number to its final type. Each operand is written once unless a method says otherwise: nested
 * repeats grow exponentially, so the compiler counts them, and the copy that {@code nullif} makes.
 */
public interface Operators {
  /** The decimal places of a quotient. */
  int QUOTIENT_SCALE = 12;

  /** The character that makes the next one in a pattern stand for itself. */
  char LIKE_ESCAPE = '!';

  /** The quotient, rounded half away from zero; NULL if the divisor is zero. */
  Field<Object> divide(
      Field<Object> dividend, FieldType dividendType, Field<Object> divisor, FieldType divisorType);

  /** The remainder of decimals, with the dividend's sign; NULL if the divisor is zero. */
  default Field<Object> remainder(Field<Object> dividend, Field<Object> divisor) {
    return DSL.field("mod({0}, nullif({1}, 0))", dividend, divisor);
  }

  /** A decimal, rounded half away from zero. */
  default Field<Object> round(Field<Object> number, int places) {
    return DSL.field("round({0}, {1})", number, Sql.number(places));
  }

  /** The whole number at or below a decimal. */
  default Field<Object> floor(Field<Object> number) {
    return DSL.field("floor({0})", number);
  }

  /** The 15 significant digits of a double, rounded half away from zero. */
  Field<Object> roundDouble(Field<Object> number, int places);

  /** The double nearest to an exact number. */
  default Field<Object> toDouble(Field<Object> number) {
    return DSL.field("cast({0} as double precision)", number);
  }

  /** An exact number, ready to be compared with one of another type. May write it twice. */
  default Field<Object> comparableNumber(Field<Object> number, FieldType type, FieldType other) {
    return number;
  }

  /** An exact number with all its places, a date in ISO form, or a boolean, as text. */
  default Field<Object> toText(Field<Object> value, FieldType type) {
    return DSL.field("cast({0} as varchar)", value);
  }

  /** The same text, sorting as a stored one does whatever the database's locale. */
  default Field<Object> collated(Field<Object> text) {
    return text;
  }

  /** A stand-in for a text that compares exactly and by code point. */
  default Field<Object> comparableText(Field<Object> text) {
    return collated(text);
  }

  /** The opposite of a condition; unknown if that is. */
  default Condition not(Condition condition) {
    return DSL.condition("not {0}", condition);
  }

  /** Whether a text matches a pattern that is escaped with {@link #LIKE_ESCAPE}. */
  default Condition like(Field<Object> text, String pattern) {
    // Naming an escape slows DuckDB down; naming none makes it the backslash in PostgreSQL.
    boolean plain = pattern.indexOf(LIKE_ESCAPE) < 0 && pattern.indexOf('\\') < 0;
    String escape = plain ? "" : " escape '" + LIKE_ESCAPE + "'";
    return DSL.condition("{0} like {1}" + escape, text, Sql.text(pattern));
  }

  /** Whether a whole text matches a regular expression that RE2 and PostgreSQL read alike. */
  default Condition matches(Field<Object> text, String regex) {
    return DSL.condition("{0} ~ {1}", collated(text), Sql.text("(?s)^(?:" + regex + ")$"));
  }

  /** A text without any of some characters at its ends. */
  default Field<Object> strip(Field<Object> text, String characters) {
    return DSL.field("nullif(trim(both {1} from {0}), '')", text, Sql.text(characters));
  }

  /** A text in another case. May write it four times. */
  Field<Object> changeCase(Field<Object> text, LetterCase letterCase);

  /** A text without the spaces at its start. */
  default Field<Object> trimStart(Field<Object> text) {
    return DSL.field("nullif(ltrim({0}, ' '), '')", text);
  }

  /** A text without the spaces at its end. */
  default Field<Object> trimEnd(Field<Object> text) {
    return DSL.field("nullif(rtrim({0}, ' '), '')", text);
  }

  /** The number of code points; 0 for NULL. */
  default Field<Object> length(Field<Object> text) {
    return DSL.field("coalesce(length({0}), 0)", text);
  }

  /** A count of code points, which is not negative, from a start of 1 or more. */
  default Field<Object> substring(Field<Object> text, Field<Object> start, Field<Object> count) {
    return DSL.field("nullif(substr({0}, {1}, {2}), '')", text, start, count);
  }

  /** A count of code points, which is not negative, from the end. */
  default Field<Object> right(Field<Object> text, Field<Object> count) {
    return DSL.field("nullif(right({0}, {1}), '')", text, count);
  }

  /** Where a part first occurs, in code points from 1; 0 if it does not, or either is NULL. */
  default Field<Object> position(Field<Object> part, Field<Object> text) {
    return DSL.field("coalesce(strpos({0}, {1}), 0)", text, part);
  }

  /** A text with each occurrence of a part replaced. NULL counts as empty text. */
  default Field<Object> replace(Field<Object> text, Field<Object> part, Field<Object> by) {
    return DSL.field(
        "nullif(replace({0}, coalesce({1}, ''), coalesce({2}, '')), '')", text, part, by);
  }

  /** Texts one after the other. NULL counts as empty text. */
  default Field<Object> concat(List<Field<Object>> texts) {
    return DSL.field("nullif(concat({0}), '')", DSL.list(texts));
  }

  /** A text of digits alone, with zeros in front up to a length. May write it four times. */
  default Field<Object> padDigits(Field<Object> text, int length) {
    return DSL.field(
        "case when length({0}) < {1} and ltrim({0}, '0123456789') = '' then lpad({0}, {1}, '0') else {0} end",
        text, Sql.number(length));
  }

  /** The bytes of a text in UTF-8. */
  default Field<Object> bytes(Field<Object> text) {
    return DSL.field("octet_length({0})", text);
  }

  /** The {@code year}, {@code month} or {@code day} of a date. */
  default Field<Object> datePart(String part, Field<Object> date) {
    return DSL.field("extract(" + part + " from {0})", date);
  }

  /** The days from 1970-01-01 to a date. */
  default Field<Object> epochDay(Field<Object> date) {
    return DSL.field("({0} - date '1970-01-01')", date);
  }

  /** The date that lies an integer number of days after 1970-01-01. */
  default Field<Object> dateOfEpochDay(Field<Object> days) {
    return DSL.field("(date '1970-01-01' + {0})", days);
  }

  /** The date of a timestamp in UTC. */
  default Field<Object> dateOf(Field<Object> timestamp) {
    return DSL.field("cast({0} as date)", timestamp);
  }

  /** The start of a date in UTC. */
  default Field<Object> midnight(Field<Object> date) {
    return DSL.field("cast({0} as timestamp)", date);
  }
}
