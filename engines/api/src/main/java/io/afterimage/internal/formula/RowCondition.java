package io.afterimage.internal.formula;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** A formula that is true, false or unknown. It selects the rows for which it is true. */
public final class RowCondition {
  private final Formula formula;

  private RowCondition(String text, Scope scope) {
    formula = Formula.parse("condition", text, scope, term -> Types.truth(term, "a condition"));
  }

  /**
   * Reads a condition over these fields.
   *
   * @throws RefusedException with {@link ErrorCode#BAD_CONDITION} if it is none
   */
  public static RowCondition parse(String text, List<FieldDefinition> fields) {
    return new RowCondition(text, Scope.of(fields));
  }

  /** As {@link Formula#parse(String, Function, Collection)}, for names that may have dots. */
  public static RowCondition parse(
      String text, Function<String, @Nullable FieldType> types, Collection<String> suggestions) {
    return new RowCondition(text, new Scope(types, suggestions));
  }

  /** The names that it reads, in lower case and in order of first use. */
  public Set<String> fields() {
    return formula.fields();
  }

  /** The parts that must all be true. */
  public List<Clause> clauses() {
    return Clause.of(formula.term()).toList();
  }

  /**
   * The condition, with every literal written into the statement.
   *
   * @param columns the column of each name in {@link #fields}
   */
  public Condition toSql(Dialect dialect, Function<String, Field<Object>> columns) {
    return formula.term().condition(new Target(dialect, columns));
  }
}
