package io.afterimage.internal.sql;

import com.google.common.collect.Sets;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Param;
import org.jooq.QueryPart;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.VisitContext;
import org.jooq.VisitListener;
import org.jooq.impl.DSL;
import org.jooq.impl.QOM;

/** Renders a checked tree for an engine, with views and literals in the place of their names. */
final class Binding implements VisitListener {
  private static final long serialVersionUID = 1L;

  private final transient Words words;
  private final transient Dialect dialect;
  private final transient UnaryOperator<Field<Object>> timestamps;
  private final transient Map<String, String> queries = new HashMap<>();
  private final transient Set<QueryPart> aliased = Sets.newIdentityHashSet();
  private final transient Set<QueryPart> shielded = Sets.newIdentityHashSet();

  private Binding(Words words, Dialect dialect, UnaryOperator<Field<Object>> timestamps) {
    this.timestamps = timestamps;
    this.words = words;
    this.dialect = dialect;
  }

  /** The statement that the engine runs. */
  static String of(Tree tree, Views views, Dialect dialect) {
    return of(tree, views, dialect, UnaryOperator.identity());
  }

  /**
   * For an engine that keeps timestamps as numbers: the statement with real ones in their place,
   * which is good only for asking what types it yields.
   */
  static Optional<String> withRealTimestamps(Tree tree, Views views, Dialect dialect) {
    return dialect.typeName(FieldType.TIMESTAMP).equals(dialect.typeName(FieldType.BIGINT))
        ? Optional.of(of(tree, views, dialect, number -> DSL.field("cast(null as timestamp)")))
        : Optional.empty();
  }

  private static String of(
      Tree tree, Views views, Dialect dialect, UnaryOperator<Field<Object>> timestamps) {
    Binding binding = new Binding(tree.words(), dialect, timestamps);
    for (String symbol : tree.tables()) {
      String name = tree.symbols().name(symbol).orElse("of that name");
      if (!tree.subqueryNames().contains(symbol)) {
        binding.queries.put(symbol, views.sql(name, tree.symbols(), timestamps));
      } else if (views.has(name)) {
        throw Refusals.of(
            "WITH defines " + name + ", which the warehouse has already. Choose another name");
      }
    }
    return tree.render(dialect.family(), binding);
  }

  @Override
  public void visitStart(VisitContext visit) {
    QueryPart node = visit.queryPart();
    if (node instanceof QOM.TableAlias<?> alias) {
      aliased.add(alias.$table());
    } else if (Tree.readsTable(visit)) {
      String symbol = ((Table<?>) node).getName();
      String query = queries.get(symbol);
      if (query != null) {
        String alias = aliased.contains(node) ? "" : " as \"" + symbol + '"';
        visit.queryPart(DSL.keyword("(" + query + ")" + alias));
      }
    } else if (node instanceof TableField<?, ?> field) {
      words
          .literal(field.getName(), dialect)
          .map(
              literal ->
                  words.isTimestamp(field.getName())
                      ? timestamps.apply(literal.coerce(Object.class))
                      : literal)
          .ifPresent(visit::queryPart);
    } else if (node instanceof QOM.Neg<?> negation) {
      // jOOQ would join two minus signs, which start a comment.
      visit.queryPart(DSL.field("(-({0}))", negation.$arg1()));
    } else if (node instanceof QOM.Round<?> round) {
      rounded(round).ifPresent(visit::queryPart);
    } else if (node instanceof Condition test && needsShield(test) && shielded.add(test)) {
      visit.queryPart(Sql.overOuterJoin(withoutNot(test)));
    } else {
      shielded.remove(node);
    }
  }

  /** jOOQ cannot round on Derby, and the other engines differ in the places that they keep. */
  private Optional<Field<?>> rounded(QOM.Round<?> round) {
    Field<?> written = Objects.requireNonNullElse(round.$arg2(), DSL.inline(0));
    if (!(written instanceof Param<?> literal
        && literal.getValue() instanceof Number number
        && Math.abs(number.doubleValue()) < Limits.DECIMAL_DIGITS)) {
      return Optional.empty();
    }
    // PostgreSQL does not round a double to places.
    String exact = dialect.family() == SQLDialect.POSTGRES ? "cast({0} as numeric)" : "{0}";
    int places = number.intValue();
    return Optional.of(
        dialect.cast(
            dialect.operators().round(DSL.field(exact, round.$arg1()), places),
            FieldType.decimal(Limits.DECIMAL_DIGITS, Math.max(0, places))));
  }

  /**
   * Whether Derby could drop an outer join's unmatched rows for this test. What it joins by must
   * stay bare, to find an index.
   */
  private boolean needsShield(Condition test) {
    boolean joins =
        test instanceof QOM.And
            || test instanceof QOM.Exists
            || test instanceof QOM.In<?>
            || Tree.kind(test).equals("ConditionProviderImpl")
            || (test instanceof QOM.Eq<?> is && isPlain(is.$arg1()) && isPlain(is.$arg2()));
    return dialect.family() == SQLDialect.DERBY && !joins;
  }

  /** The test, negated in the engine's own way. */
  private Condition withoutNot(Condition test) {
    Operators operators = dialect.operators();
    if (test instanceof QOM.NotInList<?> list) {
      return operators.not(DSL.condition("{0} in ({1})", list.$field(), DSL.list(list.$list())));
    }
    return test instanceof QOM.Not not
            && !(not.$arg1() instanceof QOM.Exists || not.$arg1() instanceof QOM.In<?>)
        ? operators.not(not.$arg1())
        : test;
  }

  private static boolean isPlain(Field<?> value) {
    return value instanceof TableField<?, ?> || value instanceof Param<?>;
  }
}
