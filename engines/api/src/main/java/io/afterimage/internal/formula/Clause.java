package io.afterimage.internal.formula;

import io.afterimage.internal.engine.Dialect;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;

/** One of the parts of a condition that are joined by {@code and}. */
public final class Clause {
  private final Term term;

  private Clause(Term term) {
    this.term = term;
  }

  static Stream<Clause> of(Term condition) {
    return condition.isConjunction()
        ? condition.operands().stream().flatMap(Clause::of)
        : Stream.of(new Clause(condition));
  }

  /** The names that it reads. */
  public List<String> fields() {
    return within(term).map(Term::name).filter(Objects::nonNull).distinct().toList();
  }

  /** The literals that share a comparison with a field. */
  public List<Object> literalsBeside(String field) {
    return within(term)
        .filter(part -> part.isPredicate() && part.operands().stream().noneMatch(Term::isPredicate))
        .filter(comparison -> within(comparison).anyMatch(part -> field.equals(part.name())))
        .flatMap(Clause::within)
        .map(Term::literal)
        .filter(Objects::nonNull)
        .toList();
  }

  /** As {@link RowCondition#toSql}. */
  public Condition toSql(Dialect dialect, Function<String, Field<Object>> columns) {
    return term.condition(new Target(dialect, columns));
  }

  private static Stream<Term> within(Term term) {
    return Stream.concat(Stream.of(term), term.operands().stream().flatMap(Clause::within));
  }
}
