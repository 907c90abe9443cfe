package io.afterimage.internal.formula;

import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.util.List;
import org.jooq.impl.DSL;

/** The forms that pick one of several values, which all get one type. */
final class Choices {
  private Choices() {}

  /** The result of the first test that is true. */
  static Term firstTrue(List<Term> tests, List<Term> results, Term otherwise) {
    List<Term> conditions = tests.stream().map(test -> Types.truth(test, "when")).toList();
    List<Term> values = inOneType(Sql.concat(results, List.of(otherwise)));
    return Term.computed(
        typeOf(values),
        Sql.concat(conditions, values),
        on -> {
          var choice = DSL.when(conditions.get(0).condition(on), values.get(0).sql(on));
          for (int i = 1; i < conditions.size(); i++) {
            choice = choice.when(conditions.get(i).condition(on), values.get(i).sql(on));
          }
          return choice.otherwise(values.get(conditions.size()).sql(on));
        });
  }

  static Term coalesce(List<Term> terms) {
    if (terms.size() == 1) {
      return terms.get(0);
    }
    List<Term> values = inOneType(terms);
    return Term.computed(
        typeOf(values),
        // Derby compiles the first value twice.
        Sql.concat(values.subList(0, 1), values),
        on ->
            DSL.field(
                "coalesce({0})", DSL.list(values.stream().map(each -> each.sql(on)).toList())));
  }

  static Term nullIf(Term value, Term unwanted) {
    return firstTrue(List.of(Comparisons.equal(value, unwanted)), List.of(Term.EMPTY), value);
  }

  private static List<Term> inOneType(List<Term> terms) {
    FieldType type = Types.common(terms);
    return terms.stream().map(term -> Types.convert(term, type)).toList();
  }

  private static FieldType typeOf(List<Term> values) {
    FieldType type = values.get(0).type();
    return type.isText() ? FieldType.TEXT : type;
  }
}
