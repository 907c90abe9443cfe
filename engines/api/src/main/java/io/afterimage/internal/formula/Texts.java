package io.afterimage.internal.formula;

import com.google.common.collect.Lists;
import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Operators;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.util.List;
import java.util.function.Function;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** Functions of text, which count code points and take NULL for empty text. */
final class Texts {
  /** Past the end of any text, and safe to add to itself. */
  private static final int BEYOND = 1_000_000_000;

  /** What a function of PostgreSQL takes. */
  private static final int MOST_ARGUMENTS = 100;

  private Texts() {}

  static Term changeCase(Term term, LetterCase letterCase) {
    Term text = Types.text(term, Names.fold(letterCase.name()));
    if (text.literal() instanceof String known) {
      return Literals.text(letterCase.apply(known));
    }
    return Term.computed(
        FieldType.TEXT,
        List.of(Term.repeated(text, 4)),
        on -> on.operators().changeCase(text.sql(on), letterCase));
  }

  static Term trimStart(Term term) {
    Term text = Types.text(term, "trim");
    return nonEmpty(List.of(text), on -> on.operators().trimStart(text.sql(on)));
  }

  static Term trimEnd(Term term) {
    Term text = Types.text(term, "trim");
    return nonEmpty(List.of(text), on -> on.operators().trimEnd(text.sql(on)));
  }

  static Term length(Term term) {
    Term text = Types.text(term, "length");
    return Term.cast(FieldType.INTEGER, List.of(text), on -> on.operators().length(text.sql(on)));
  }

  static Term substring(Term text, Term start, @Nullable Term count) {
    if (Literals.exactValue(start).filter(value -> value.signum() <= 0).isPresent()) {
      throw new Refusal("substring counts from 1. For the end of a text, use right(text, count)");
    }
    return part("substring", text, start, count == null ? Literals.number(BEYOND) : count);
  }

  static Term left(Term text, Term count) {
    return part("left", text, Literals.number(1), count);
  }

  static Term right(Term term, Term countTerm) {
    Term text = Types.text(term, "right");
    Term count = Numbers.clamp(Types.wholeNumber(countTerm, "right"), 0, BEYOND);
    return nonEmpty(List.of(text, count), on -> on.operators().right(text.sql(on), count.sql(on)));
  }

  static Term position(Term partTerm, Term textTerm) {
    Term part = Types.text(partTerm, "position");
    Term text = Types.text(textTerm, "position");
    return Term.cast(
        FieldType.INTEGER,
        List.of(part, text),
        on -> on.operators().position(part.sql(on), text.sql(on)));
  }

  static Term replace(Term textTerm, Term partTerm, Term byTerm) {
    Term text = Types.text(textTerm, "replace");
    Term part = Types.text(partTerm, "replace");
    Term by = Types.text(byTerm, "replace");
    return nonEmpty(
        List.of(text, part, by),
        on -> on.operators().replace(text.sql(on), part.sql(on), by.sql(on)));
  }

  /** Values one after the other, each as text. */
  static Term concat(List<Term> terms) {
    if (terms.size() > MOST_ARGUMENTS) {
      return concat(Lists.partition(terms, MOST_ARGUMENTS).stream().map(Texts::concat).toList());
    }
    List<Term> texts = terms.stream().map(Texts::piece).toList();
    return nonEmpty(
        texts, on -> on.operators().concat(texts.stream().map(text -> text.sql(on)).toList()));
  }

  /** Whether a text matches a literal pattern, in which only a named escape escapes. */
  static Term like(Term term, Term patternTerm, @Nullable Character escape, boolean anyCase) {
    Term subject = Types.text(term, "like");
    if (patternTerm.isEmpty()) {
      return Comparisons.isNull(subject);
    }
    if (!(patternTerm.literal() instanceof String written)) {
      throw new Refusal(
          "like needs a pattern in single quotes, not "
              + patternTerm.label()
              + ". To look for a value, use position(part in text) > 0");
    }
    String escaped = escaped(written, escape);
    String pattern = anyCase ? LetterCase.LOWER.apply(escaped) : escaped;
    Term text = anyCase ? changeCase(subject, LetterCase.LOWER) : subject;
    return Term.predicate(
        List.of(Term.passed(text), patternTerm), on -> on.operators().like(text.sql(on), pattern));
  }

  /** A function whose empty result becomes NULL, for which DuckDB copies the whole call. */
  private static Term nonEmpty(List<Term> operands, Function<Target, Field<Object>> sql) {
    return Term.repeated(Term.computed(FieldType.TEXT, operands, sql), 2);
  }

  private static Term piece(Term term) {
    return Term.passed(Types.cast(term, FieldType.TEXT));
  }

  private static String escaped(String written, @Nullable Character escape) {
    StringBuilder pattern = new StringBuilder();
    boolean literally = false;
    for (char next : written.toCharArray()) {
      if (!literally && escape != null && next == escape) {
        literally = true;
        continue;
      }
      if (next == Operators.LIKE_ESCAPE || (literally && (next == '%' || next == '_'))) {
        pattern.append(Operators.LIKE_ESCAPE);
      }
      pattern.append(next);
      literally = false;
    }
    if (literally) {
      throw new Refusal("a pattern ends with its escape character. Write that character twice");
    }
    return pattern.toString();
  }

  private static Term part(String function, Term term, Term startTerm, Term countTerm) {
    Term text = Types.text(term, function);
    Term start = Numbers.clamp(Types.wholeNumber(startTerm, function), 1, BEYOND);
    Term count = Numbers.clamp(Types.wholeNumber(countTerm, function), 0, BEYOND);
    return nonEmpty(
        List.of(text, start, count),
        on -> on.operators().substring(text.sql(on), start.sql(on), count.sql(on)));
  }
}
