package io.afterimage.internal.formula;

import io.afterimage.model.FieldType;
import java.util.List;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A checked part of an expression: its type, and how to write it for any engine. */
final class Term {
  /** {@code null} or {@code ''}, which takes the type of what it meets. */
  static final Term EMPTY = literal(null, FieldType.TEXT, "an empty value");

  private final FieldType type;
  private final String label;
  private final Size size;
  private final Function<Target, Field<Object>> value;
  private @Nullable Function<Target, Condition> condition;
  private boolean isLiteral;
  private @Nullable Object literal;
  private @Nullable String name;
  private List<Term> operands = List.of();
  private boolean isConjunction;

  private Term(FieldType type, String label, Size size, Function<Target, Field<Object>> value) {
    this.type = type;
    this.label = label;
    this.size = size;
    this.value = value;
  }

  static Term field(String name, FieldType type) {
    Term term =
        new Term(type, name + " (" + type + ")", Size.LEAF, target -> target.columns().apply(name));
    term.name = name;
    return term;
  }

  /** A value in the class of its type. */
  static Term literal(@Nullable Object value, FieldType type, String label) {
    Size size = value instanceof String text ? Size.of(text) : Size.LEAF;
    Term term = new Term(type, label, size, target -> target.dialect().literal(value, type));
    term.isLiteral = true;
    term.literal = value;
    return term;
  }

  /** A computed value. An operand is listed as often as Derby may write or copy it. */
  static Term computed(FieldType type, List<Term> operands, Function<Target, Field<Object>> sql) {
    String kind = type.isExactNumber() ? "number" : type.toString();
    return new Term(type, "a computed " + kind, size(operands).inCall(), sql).over(operands);
  }

  /** A computed value that the engine must still cast to its type. */
  static Term cast(FieldType type, List<Term> operands, Function<Target, Field<Object>> sql) {
    return computed(type, operands, target -> target.dialect().cast(sql.apply(target), type));
  }

  /** The same value, with the size that it has where DuckDB or PostgreSQL alone repeats it. */
  static Term repeated(Term term, int times) {
    return new Term(term.type, term.label, term.size.repeated(times), term::sql)
        .over(List.of(term));
  }

  /** The same value, with the size of a function that an engine may pass it to. */
  static Term passed(Term term) {
    return computed(term.type, List.of(term), term::sql);
  }

  /** True, false or unknown. */
  static Term predicate(List<Term> operands, Function<Target, Condition> sql) {
    Term term =
        new Term(
            FieldType.BOOLEAN,
            "a condition",
            size(operands).plus(Size.LEAF),
            target -> DSL.field("({0})", sql.apply(target)));
    term.condition = sql;
    return term.over(operands);
  }

  /** Two conditions joined by {@code and} or {@code or}. */
  static Term connected(Term first, String word, Term second) {
    Term term =
        predicate(
            List.of(first, second),
            on -> DSL.condition("{0} " + word + " {1}", first.condition(on), second.condition(on)));
    term.isConjunction = word.equals("and");
    return term;
  }

  /** Its name, if it is a field. */
  @Nullable String name() {
    return name;
  }

  List<Term> operands() {
    return operands;
  }

  boolean isPredicate() {
    return condition != null;
  }

  boolean isConjunction() {
    return isConjunction;
  }

  FieldType type() {
    return type;
  }

  /** What a message calls it. */
  String label() {
    return label;
  }

  /** Its value, if it is a literal that is not empty. */
  @Nullable Object literal() {
    return literal;
  }

  /** Whether it is the literal for no value. */
  boolean isEmpty() {
    return isLiteral && literal == null;
  }

  /** Whether it is a field, as it is. */
  boolean isField() {
    return name != null;
  }

  boolean is(FieldType other) {
    return type.equals(other);
  }

  Field<Object> sql(Target target) {
    return value.apply(target);
  }

  /** A boolean term where SQL wants a condition. */
  Condition condition(Target target) {
    return condition == null ? DSL.condition("{0} = true", sql(target)) : condition.apply(target);
  }

  private Term over(List<Term> parts) {
    operands = parts;
    return this;
  }

  private static Size size(List<Term> operands) {
    return operands.stream().map(operand -> operand.size).reduce(Size::plus).orElseThrow();
  }
}
