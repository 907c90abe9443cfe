package io.afterimage.internal.formula;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** A checked SQL expression over one row, which has the same value on every engine. */
public final class Formula {
  private final Term term;
  private final Set<String> fields;

  private Formula(Term term, Set<String> fields) {
    this.term = term;
    this.fields = fields;
  }

  /**
   * Reads a formula over these fields.
   *
   * @throws RefusedException with {@link ErrorCode#BAD_CONDITION} if it is none
   */
  public static Formula parse(String text, List<FieldDefinition> fields) {
    return parse("formula", text, Scope.of(fields), UnaryOperator.identity());
  }

  /**
   * Reads a formula whose names may have dots, as {@code customer.region} has.
   *
   * @param types the type of a name in lower case, or null if there is no such field
   * @param suggestions the names to offer for one that is mistyped
   * @throws RefusedException with {@link ErrorCode#BAD_CONDITION} if it is none
   */
  public static Formula parse(
      String text, Function<String, @Nullable FieldType> types, Collection<String> suggestions) {
    return parse("formula", text, new Scope(types, suggestions), UnaryOperator.identity());
  }

  /** The value of one field. */
  public static Formula of(FieldDefinition field) {
    return new Formula(Term.field(field.name(), field.type()), Set.of(field.name()));
  }

  static Formula parse(String noun, String text, Scope scope, UnaryOperator<Term> check) {
    try {
      checkCharacters(text);
      return new Formula(check.apply(Translator.translate(new Tokens(text, scope))), scope.read());
    } catch (Refusal refusal) {
      throw new RefusedException(
          ErrorCode.BAD_CONDITION,
          "the %s \"%s\" is refused: %s"
              .formatted(noun, Refusal.excerpt(text), refusal.getMessage()));
    }
  }

  /** The names that it reads, in lower case and in order of first use. */
  public Set<String> fields() {
    return fields;
  }

  /**
   * This formula as the value of a field. Text and exact numbers keep their own size, so each value
   * is still to be fitted.
   *
   * @throws RefusedException with {@link ErrorCode#BAD_CONDITION} if it is of another family
   */
  public Formula into(FieldType type) {
    try {
      return new Formula(Types.assign(term, type), fields);
    } catch (Refusal refusal) {
      throw new RefusedException(ErrorCode.BAD_CONDITION, String.valueOf(refusal.getMessage()));
    }
  }

  /** The field that it is, if it is no more than that. */
  public Optional<String> copied() {
    return term.isField() && fields.size() == 1 ? fields.stream().findFirst() : Optional.empty();
  }

  /** The literal that it is, if it is no more than that, and not empty. */
  public Optional<Object> constant() {
    return Optional.ofNullable(term.literal());
  }

  /** Whether it is the literal for no value. */
  public boolean isEmpty() {
    return term.isEmpty();
  }

  /** The type of its value. Arithmetic gives a decimal with the digits that it can need. */
  public FieldType type() {
    return term.type();
  }

  /**
   * Its value, with every literal written into the statement.
   *
   * @param columns the column of each name in {@link #fields}
   */
  public Field<Object> toSql(Dialect dialect, Function<String, Field<Object>> columns) {
    Field<Object> value = term.sql(new Target(dialect, columns));
    return type().isText() ? dialect.operators().collated(value) : value;
  }

  Term term() {
    return term;
  }

  private static void checkCharacters(String text) {
    if (text.isBlank()) {
      throw new Refusal("it is empty. Write an expression, such as amount > 100");
    }
    if (text.length() > Limits.VALUE_CHARACTERS) {
      throw new Refusal("it has more than " + Limits.VALUE_CHARACTERS + " characters. Shorten it");
    }
    if (!Names.isStorable(text)) {
      throw new Refusal("it holds NUL or half a surrogate pair, which no text can. Remove it");
    }
  }
}
