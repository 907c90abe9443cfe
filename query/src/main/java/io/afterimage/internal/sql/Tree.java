package io.afterimage.internal.sql;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jooq.Asterisk;
import org.jooq.CommonTableExpression;
import org.jooq.Field;
import org.jooq.QualifiedAsterisk;
import org.jooq.QueryPart;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.VisitContext;
import org.jooq.VisitListener;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jooq.impl.DefaultConfiguration;
import org.jooq.impl.ParserException;

/** A parsed SELECT in which every node is of a listed kind. */
final class Tree {
  /**
   * By the names of jOOQ's classes, since only rendering visits the whole tree, and shows it
   * together with helpers that have no interface.
   */
  private static final Set<String> NODES =
      Set.of(
          """
          SelectQueryImpl SelectImpl SelectFieldList TableList GroupFieldList SortFieldList SortFieldImpl
          Limit WithImpl CommonTableExpressionList CommonTableExpressionImpl DerivedColumnListImpl
          TableImpl TableAlias DerivedTable Values Join LeftJoin RightJoin FullJoin CrossJoin
          NaturalJoin NaturalLeftJoin NaturalRightJoin NaturalFullJoin
          TableFieldImpl FieldAlias AsteriskImpl QualifiedAsteriskImpl Val ConvertedVal ScalarSubquery
          RowImplN RowImpl1 RowImpl2 RowImpl3 Rollup Cube GroupingSets
          ConditionProviderImpl And Or Not Eq Ne Lt Le Gt Ge IsNull IsNotNull IsDistinctFrom
          IsNotDistinctFrom In NotIn InList NotInList Exists BetweenCondition Like NotLike
          LikeIgnoreCase NotLikeIgnoreCase FieldCondition ConditionAsField TrueCondition FalseCondition
          QuantifiedSelectImpl EqQuantified NeQuantified LtQuantified LeQuantified GtQuantified GeQuantified
          Count Sum Avg Min Max Median BoolAnd BoolOr Corr CovarPop CovarSamp StddevPop StddevSamp
          VarPop VarSamp DefaultAggregateFunction
          WindowList WindowDefinitionImpl WindowSpecificationImpl RowNumber Rank DenseRank PercentRank
          CumeDist Ntile Lag Lead FirstValue LastValue NthValue
          Add Sub Mul Div IAdd IDiv Mod Neg Abs Round Floor Ceil Sign Power Sqrt Ln Log10 Exp
          Concat Upper Lower Trim Ltrim Rtrim CharLength Substring Left Right Position Replace Lpad Rpad
          Cast Extract Coalesce Nullif Greatest Least CaseSearched CaseSimple
          Alias KeywordImpl UnqualifiedName LazyName QueryPartList QueryPartListView QueryPartCollectionView
          WrappedList Function Function1 Expression CustomQueryPart SQLField SQLImpl
          """
              .strip()
              .split("\\s+"));

  private final Symbols symbols = new Symbols();
  private final Words words;
  private final Select<?> select;
  private final Set<String> tables = new LinkedHashSet<>();
  private final Set<String> subqueryNames = new LinkedHashSet<>();

  /** Parses and checks a statement. */
  Tree(String text) {
    words = new Words(text, symbols);
    try {
      if (!(DSL.using(SQLDialect.DEFAULT).parser().parseQuery(words.sql())
          instanceof Select<?> parsed)) {
        throw Words.notASelect();
      }
      select = parsed;
    } catch (ParserException unreadable) {
      throw words.unexpected(unreadable.position());
    } catch (StackOverflowError longRun) {
      throw Words.tooDeep();
    }
    render(SQLDialect.DEFAULT, VisitListener.onVisitStart(this::check));
  }

  Symbols symbols() {
    return symbols;
  }

  Words words() {
    return words;
  }

  /** The symbols of the tables that it reads from. */
  Set<String> tables() {
    return tables;
  }

  /** The symbols that WITH defines. */
  Set<String> subqueryNames() {
    return subqueryNames;
  }

  /** The name of a result column, counted from 0, given what the engine calls it. */
  String columnName(int position, String label) {
    List<? extends QueryPart> selected = select.$select();
    boolean listed =
        !selected.isEmpty()
            && selected.stream()
                .noneMatch(item -> item instanceof Asterisk || item instanceof QualifiedAsterisk);
    String name =
        listed && selected.get(position) instanceof Field<?> field ? field.getName() : label;
    return symbols
        .name(name)
        .orElse(listed && Vocabulary.FUNCTIONS.contains(name) ? name : "column_" + (position + 1));
  }

  /** The statement in a dialect, with every value written into it. */
  String render(SQLDialect family, VisitListener listener) {
    try {
      return DSL.using(new DefaultConfiguration().set(family).set(listener)).renderInlined(select);
    } catch (StackOverflowError longRun) {
      throw Words.tooDeep();
    } catch (DataAccessException | ClassCastException | UnsupportedOperationException lacking) {
      throw Refusals.of(
          "it uses a form of SQL that this engine does not have. On Derby, write a subquery in the place of WITH");
    }
  }

  private void check(VisitContext visit) {
    QueryPart node = visit.queryPart();
    String kind = kind(node);
    if (kind.equals("SchemaImpl")) {
      throw Refusals.of("a table cannot have a schema. Name a store or a cube by itself");
    } else if (!NODES.contains(kind)) {
      throw Refusals.of(
          "it uses a form of SQL that is not offered (" + kind + "). Write it another way");
    } else if (node instanceof CommonTableExpression<?> subquery) {
      subqueryNames.add(subquery.getName());
    } else if (readsTable(visit)) {
      tables.add(((Table<?>) node).getName());
    }
  }

  static String kind(QueryPart node) {
    return node.getClass().getNestHost().getSimpleName();
  }

  /** Whether the node is a table's name in a FROM clause. */
  static boolean readsTable(VisitContext visit) {
    return kind(visit.queryPart()).equals("TableImpl") && visit.context().declareTables();
  }
}
