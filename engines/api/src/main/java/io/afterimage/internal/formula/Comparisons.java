package io.afterimage.internal.formula;

import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Comparisons, and their connectives in SQL's logic of three values. */
final class Comparisons {
  private Comparisons() {}

  /** Equality. With an empty literal it asks whether the other side is empty. */
  static Term equal(Term left, Term right) {
    if (left.isEmpty() || right.isEmpty()) {
      return isNull(left.isEmpty() ? right : left);
    }
    return compare(left, "=", right);
  }

  /** One of {@code < <= > >=}. */
  static Term order(Term left, String sign, Term right) {
    if (left.isEmpty() || right.isEmpty()) {
      throw new Refusal(
          "an empty value is neither above nor below another. Write is null or is not null");
    }
    return compare(left, sign, right);
  }

  /** Equality with NULL as a value like any other. Never unknown. */
  static Term same(Term left, Term right) {
    Term equal = equal(left, right);
    Term either = or(List.of(equal, and(List.of(isNull(left), isNull(right)))));
    return Term.predicate(List.of(either), on -> Sql.isSet(Sql.flag(either.condition(on))));
  }

  static Term between(Term value, Term least, Term most) {
    return and(List.of(order(value, ">=", least), order(value, "<=", most)));
  }

  /** Literals of the value's type stay one list, which engines search quickly. */
  static Term in(Term value, List<Term> candidates) {
    List<Term> listed = new ArrayList<>();
    List<Term> tests = new ArrayList<>();
    for (Term candidate : candidates) {
      Literals.fit(candidate, value.type())
          .filter(fitted -> !fitted.isEmpty() && !value.isEmpty())
          .ifPresentOrElse(listed::add, () -> tests.add(equal(value, candidate)));
    }
    if (!listed.isEmpty()) {
      List<Term> all = Sql.concat(List.of(value), listed);
      boolean plain = all.stream().allMatch(Comparisons::equalsPlainly);
      tests.add(
          Term.predicate(
              Sql.concat(List.of(Term.passed(value)), listed),
              on ->
                  DSL.condition(
                      "{0} in ({1})",
                      key(value, plain, on),
                      DSL.list(listed.stream().map(item -> key(item, plain, on)).toList()))));
    }
    if (tests.isEmpty()) {
      throw new Refusal("the list after in is empty. Name at least one value");
    }
    return or(tests);
  }

  static Term isNull(Term value) {
    return Term.predicate(List.of(value), on -> DSL.condition("{0} is null", value.sql(on)));
  }

  static Term not(Term term) {
    Term truth = Types.truth(term, "not");
    return Term.predicate(List.of(truth), on -> on.operators().not(truth.condition(on)));
  }

  static Term and(List<Term> terms) {
    return connect("and", terms);
  }

  static Term or(List<Term> terms) {
    return connect("or", terms);
  }

  /** Nested in halves, since engines recurse over a long chain. */
  private static Term connect(String word, List<Term> terms) {
    if (terms.size() == 1) {
      return Types.truth(terms.get(0), word);
    }
    int half = terms.size() / 2;
    Term first = connect(word, terms.subList(0, half));
    Term second = connect(word, terms.subList(half, terms.size()));
    return Term.connected(first, word, second);
  }

  private static Term compare(Term left, String sign, Term right) {
    Term first = comparable(left, right);
    Term second = comparable(right, first.literal() == null ? left : first);
    boolean plain = sign.equals("=") && equalsPlainly(first) && equalsPlainly(second);
    return Term.predicate(
        plain || !first.type().isText()
            ? List.of(first, second)
            : List.of(Term.passed(first), Term.passed(second)),
        on -> DSL.condition("{0} " + sign + " {1}", key(first, plain, on), key(second, plain, on)));
  }

  /** A literal takes the other side's type if it can, so that an index on that side is used. */
  private static Term comparable(Term term, Term other) {
    if (!term.type().isExactNumber() || !other.type().isExactNumber()) {
      return Types.convert(term, Types.common(List.of(term, other)));
    }
    Term fitted = Literals.fit(term, other.type()).orElse(term);
    if (fitted.type().scale() >= other.type().scale()) {
      return fitted;
    }
    return Term.computed(
        term.type(),
        List.of(term, term),
        on -> on.operators().comparableNumber(term.sql(on), term.type(), other.type()));
  }

  /** Whether every engine's own equality is exact: only trailing spaces can spoil it. */
  private static boolean equalsPlainly(Term term) {
    return !term.is(FieldType.TEXT)
        || (term.literal() instanceof String text && !text.endsWith(" "));
  }

  private static Field<Object> key(Term term, boolean plain, Target target) {
    return plain || !term.type().isText()
        ? term.sql(target)
        : target.operators().comparableText(term.sql(target));
  }
}
