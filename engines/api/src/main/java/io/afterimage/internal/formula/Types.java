package io.afterimage.internal.formula;

import io.afterimage.model.FieldType;
import java.util.Comparator;
import java.util.List;

/** Which types go together, and how a value gets from one to another. */
final class Types {
  private Types() {}

  /** The term, if it is text. */
  static Term text(Term term, String user) {
    return term.type().isText()
        ? term
        : refuse(user, "text", term, "Write cast(... as text) to read it as text");
  }

  /** The term, if it is an exact number. */
  static Term number(Term term, String user) {
    if (term.isEmpty()) {
      return convert(term, FieldType.decimal(1, 0));
    }
    String wayOut =
        term.is(FieldType.DOUBLE)
            ? "Make it exact with round(..., places)"
            : "Write a number without quotes, and join texts with ||";
    return term.type().isExactNumber() ? term : refuse(user, "an exact number", term, wayOut);
  }

  /** The term, if it is an exact number with no places. */
  static Term wholeNumber(Term term, String user) {
    Term number = number(term, user);
    return number.type().scale() == 0
        ? number
        : refuse(user, "a whole number", term, "Use round, floor or ceil");
  }

  /** The term, if it is true or false. */
  static Term truth(Term term, String user) {
    return term.is(FieldType.BOOLEAN) || term.isEmpty()
        ? convert(term, FieldType.BOOLEAN)
        : refuse(user, "something true or false", term, "Compare it with a value");
  }

  /** The date that a term is, spells or falls on. */
  static Term date(Term term, String user) {
    return isTime(term.type()) || term.isEmpty() || term.literal() instanceof String
        ? cast(term, FieldType.DATE)
        : refuse(user, "a date or a timestamp", term, "Declare the field as one");
  }

  /** The one type that can hold each of these terms. */
  static FieldType common(List<Term> terms) {
    // A text literal can spell a date or a boolean, so the others decide.
    List<Term> ranked =
        terms.stream()
            .filter(term -> !term.isEmpty())
            .sorted(Comparator.comparing(term -> term.literal() instanceof String))
            .toList();
    if (ranked.isEmpty()) {
      return terms.get(0).type();
    }
    if (ranked.stream().allMatch(term -> term.type().isExactNumber())) {
      return Numbers.common(ranked);
    }
    Term first = ranked.get(0);
    FieldType type = first.type();
    for (Term term : ranked) {
      if (term.type().isText() && type.isText()) {
        type = FieldType.TEXT;
      } else if (isNumber(term.type()) && isNumber(type)) {
        type = FieldType.DOUBLE;
      } else if (isTime(term.type()) && isTime(type)) {
        type = term.is(type) ? type : FieldType.TIMESTAMP;
      } else if (!term.is(type) && (isNumber(type) || !(term.literal() instanceof String))) {
        throw mismatch(first, term);
      }
    }
    return type;
  }

  /** A term in the type that {@link #common} chose. */
  static Term convert(Term term, FieldType type) {
    if (term.is(type) || (term.type().isText() && type.isText())) {
      return term;
    }
    if (term.literal() instanceof String) {
      return Literals.read(term, type);
    }
    return Literals.fit(term, type).orElseGet(() -> computed(term, type));
  }

  /** A term in the family of a field that is to take it. */
  static Term assign(Term term, FieldType type) {
    FieldType from = term.type();
    boolean widens =
        (from.isExactNumber() && type.equals(FieldType.DOUBLE))
            || (from.equals(FieldType.DATE) && isTime(type));
    if (term.isEmpty()
        || term.is(type)
        || widens
        || (from.isText() && type.isText())
        || (term.literal() instanceof String && !isNumber(type))) {
      return convert(term, type);
    }
    if (from.isExactNumber() && type.isExactNumber()) {
      return term;
    }
    throw new Refusal(
        term.label()
            + " cannot become "
            + type
            + ". "
            + (term.is(FieldType.DOUBLE) && type.isExactNumber()
                ? "Make it exact with round(..., places)"
                : "Give both one type, or write a formula with cast or case"));
  }

  /** A cast that the user wrote. */
  static Term cast(Term term, FieldType type) {
    FieldType from = term.type();
    if (type.isText() && !from.isText()) {
      if (term.is(FieldType.DOUBLE) || term.is(FieldType.TIMESTAMP)) {
        throw new Refusal(
            term.label()
                + " has no one spelling as text. Round a double, or cast a timestamp to date, first");
      }
      return Term.computed(type, List.of(term), on -> on.operators().toText(term.sql(on), from));
    }
    if (term.is(FieldType.TIMESTAMP) && type.equals(FieldType.DATE)) {
      return Term.computed(type, List.of(term), on -> on.operators().dateOf(term.sql(on)));
    }
    if (isNumber(from) && type.isExactNumber() && Literals.fit(term, type).isEmpty()) {
      if (term.literal() != null || !from.isExactNumber() || from.scale() > type.scale()) {
        throw new Refusal(
            "a cast to "
                + type
                + " could change "
                + term.label()
                + ". Round it first, or choose a wider type");
      }
    } else if (!term.isEmpty()
        && !(term.literal() instanceof String)
        && !(isNumber(from) && isNumber(type))
        && !(isTime(from) && isTime(type))
        && !(from.isText() && type.isText())
        && !term.is(type)) {
      throw new Refusal(
          term.label() + " cannot be cast to " + type + ". Declare it so, or use case ... end");
    }
    return convert(term, type);
  }

  private static Term computed(Term term, FieldType type) {
    return switch (type.kind()) {
      case DOUBLE ->
          Term.computed(type, List.of(term), on -> on.operators().toDouble(term.sql(on)));
      case TIMESTAMP ->
          Term.computed(type, List.of(term), on -> on.operators().midnight(term.sql(on)));
      default -> Term.cast(type, List.of(term), term::sql);
    };
  }

  private static Refusal mismatch(Term one, Term other) {
    String wayOut;
    if (isNumber(one.type()) && other.literal() instanceof String) {
      wayOut = "Write the number without quotes";
    } else if (one.literal() != null || other.literal() != null || isTime(one.type())) {
      wayOut =
          "Write text and dates in single quotes, as '42' and '2026-03-31', and booleans as true or false";
    } else {
      wayOut = "Give them one type with cast(... as text)";
    }
    return new Refusal(one.label() + " does not go with " + other.label() + ". " + wayOut);
  }

  private static Term refuse(String user, String needed, Term term, String wayOut) {
    throw new Refusal(user + " needs " + needed + ", not " + term.label() + ". " + wayOut);
  }

  private static boolean isNumber(FieldType type) {
    return type.isExactNumber() || type.equals(FieldType.DOUBLE);
  }

  static boolean isTime(FieldType type) {
    return type.equals(FieldType.DATE) || type.equals(FieldType.TIMESTAMP);
  }
}
