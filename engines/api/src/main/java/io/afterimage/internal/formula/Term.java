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
  /** The most operations and operands in the SQL. Derby compiles a statement into one class. */
  static final int MOST_PARTS = 2_500;

  /** {@code null} or {@code ''}, which takes the type of what it meets. */
  static final Term EMPTY = literal(null, FieldType.TEXT, "an empty value");

  private static final int CHARACTERS_A_PART = 100;

  private final FieldType type;
  private final String label;
  private final int parts;
  private final Function<Target, Field<Object>> value;
  private @Nullable Function<Target, Condition> condition;
  private boolean isLiteral;
  private @Nullable Object literal;

  private Term(FieldType type, String label, int parts, Function<Target, Field<Object>> value) {
    if (parts > MOST_PARTS) {
      throw new Refusal(
          "it is too large: written out for an engine, it has more than "
              + MOST_PARTS
              + " parts. Shorten its lists, or nest fewer functions");
    }
    this.type = type;
    this.label = label;
    this.parts = parts;
    this.value = value;
  }

  static Term field(String name, FieldType type) {
    return new Term(type, name + " (" + type + ")", 1, target -> target.columns().apply(name));
  }

  /** A value in the class of its type. */
  static Term literal(@Nullable Object value, FieldType type, String label) {
    int parts = 1 + (value instanceof String text ? text.length() / CHARACTERS_A_PART : 0);
    Term term =
        new Term(
            type,
            label,
            parts,
            target -> target.operators().literal(target.dialect(), value, type));
    term.isLiteral = true;
    term.literal = value;
    return term;
  }

  /** A computed value. An operand is listed as often as an engine may write or copy it. */
  static Term computed(FieldType type, List<Term> operands, Function<Target, Field<Object>> sql) {
    String kind = type.isExactNumber() ? "number" : type.toString();
    return new Term(type, "a computed " + kind, 1 + parts(operands), sql);
  }

  /** A computed value that the engine must still cast to its type. */
  static Term cast(FieldType type, List<Term> operands, Function<Target, Field<Object>> sql) {
    return computed(type, operands, target -> target.dialect().cast(sql.apply(target), type));
  }

  /** True, false or unknown. */
  static Term predicate(List<Term> operands, Function<Target, Condition> sql) {
    Term term =
        new Term(
            FieldType.BOOLEAN,
            "a condition",
            1 + parts(operands),
            target -> DSL.field("({0})", sql.apply(target)));
    term.condition = sql;
    return term;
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

  private static int parts(List<Term> operands) {
    return operands.stream().mapToInt(operand -> operand.parts).sum();
  }
}
