package io.afterimage.internal.formula;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Param;
import org.jooq.QueryPart;
import org.jooq.SQLDialect;
import org.jooq.TableField;
import org.jooq.conf.ParseNameCase;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;
import org.jooq.impl.ParserException;
import org.jooq.impl.QOM;
import org.jspecify.annotations.Nullable;

/** Turns the tree of jOOQ's parser into terms. A node that is not listed here is refused. */
final class Translator {
  static {
    // It switches off the banner that jOOQ would log.
    Reflection.initialize(Session.class);
  }

  private final Tokens tokens;
  private int depth;

  private Translator(Tokens tokens) {
    this.tokens = tokens;
  }

  static Term translate(Tokens tokens) {
    Settings settings = new Settings().withParseNameCase(ParseNameCase.AS_IS);
    Field<?> tree;
    try {
      tree = DSL.using(SQLDialect.DEFAULT, settings).parser().parseField(tokens.sql());
    } catch (ParserException unreadable) {
      if (String.valueOf(unreadable.getMessage()).startsWith("Boolean field expected")) {
        throw new Refusal(
            "and, or, not and when need something true or false. Compare each part with a value");
      }
      throw tokens.unexpected(unreadable.position());
    }
    return new Translator(tokens).term(tree);
  }

  private Term term(@Nullable QueryPart node) {
    if (node == null) {
      return Term.EMPTY;
    }
    if (depth++ > Tokens.DEEPEST) {
      throw Tokens.tooDeep();
    }
    Term term = node instanceof Condition ? condition(node) : value(node);
    depth--;
    return term;
  }

  private List<Term> terms(List<? extends QueryPart> nodes) {
    return nodes.stream().map(this::term).toList();
  }

  private Term condition(QueryPart node) {
    if (node instanceof QOM.And) {
      return Comparisons.and(terms(chain(node)));
    } else if (node instanceof QOM.Or) {
      return Comparisons.or(terms(chain(node)));
    } else if (node instanceof QOM.Not not) {
      return Comparisons.not(term(not.$arg1()));
    } else if (node instanceof QOM.FieldCondition field) {
      return term(field.$field());
    } else if (node instanceof QOM.IsNull test) {
      return Comparisons.isNull(term(test.$arg1()));
    } else if (node instanceof QOM.IsNotNull test) {
      return Comparisons.not(Comparisons.isNull(term(test.$arg1())));
    } else if (node instanceof QOM.InList<?> in) {
      return Comparisons.in(term(in.$field()), terms(in.$list()));
    } else if (node instanceof QOM.NotInList<?> in) {
      return Comparisons.not(Comparisons.in(term(in.$field()), terms(in.$list())));
    } else if (node instanceof QOM.Between<?> range) {
      Term within =
          Comparisons.between(term(range.$arg1()), term(range.$arg2()), term(range.$arg3()));
      // See Tokens for why this stands for "not between".
      return range.$symmetric() ? Comparisons.not(within) : within;
    }
    return comparison(node);
  }

  private Term comparison(QueryPart node) {
    if (node instanceof QOM.Eq<?> is) {
      return Comparisons.equal(term(is.$arg1()), term(is.$arg2()));
    } else if (node instanceof QOM.Ne<?> is) {
      return Comparisons.not(Comparisons.equal(term(is.$arg1()), term(is.$arg2())));
    } else if (node instanceof QOM.Lt<?> is) {
      return Comparisons.order(term(is.$arg1()), "<", term(is.$arg2()));
    } else if (node instanceof QOM.Le<?> is) {
      return Comparisons.order(term(is.$arg1()), "<=", term(is.$arg2()));
    } else if (node instanceof QOM.Gt<?> is) {
      return Comparisons.order(term(is.$arg1()), ">", term(is.$arg2()));
    } else if (node instanceof QOM.Ge<?> is) {
      return Comparisons.order(term(is.$arg1()), ">=", term(is.$arg2()));
    } else if (node instanceof QOM.IsNotDistinctFrom<?> is) {
      return Comparisons.same(term(is.$arg1()), term(is.$arg2()));
    } else if (node instanceof QOM.IsDistinctFrom<?> is) {
      return Comparisons.not(Comparisons.same(term(is.$arg1()), term(is.$arg2())));
    } else if (node instanceof QOM.Like is) {
      return Texts.like(term(is.$arg1()), term(is.$arg2()), is.$arg3(), false);
    } else if (node instanceof QOM.NotLike is) {
      return Comparisons.not(Texts.like(term(is.$arg1()), term(is.$arg2()), is.$arg3(), false));
    } else if (node instanceof QOM.LikeIgnoreCase is) {
      return Texts.like(term(is.$arg1()), term(is.$arg2()), is.$arg3(), true);
    } else if (node instanceof QOM.NotLikeIgnoreCase is) {
      return Comparisons.not(Texts.like(term(is.$arg1()), term(is.$arg2()), is.$arg3(), true));
    }
    throw unlisted();
  }

  private Term value(QueryPart node) {
    if (node instanceof TableField<?, ?> operand) {
      return tokens.operand(operand.getName());
    } else if (node instanceof Param<?> word) {
      return word(word.getValue());
    } else if (node instanceof QOM.ConditionAsField field) {
      return term(field.$condition());
    } else if (node instanceof QOM.Cast<?> cast) {
      return Types.cast(term(cast.$field()), tokens.type(cast.getDataType()));
    } else if (node instanceof QOM.Coalesce<?> call) {
      return Choices.coalesce(terms(call.$arg1()));
    } else if (node instanceof QOM.Nullif<?> call) {
      return Choices.nullIf(term(call.$arg1()), term(call.$arg2()));
    } else if (node instanceof QOM.CaseSearched<?> choice) {
      return choice(choice.$when(), test -> test, choice.$else());
    } else if (node instanceof QOM.CaseSimple<?, ?> choice) {
      Term value = term(choice.$value());
      return choice(choice.$when(), each -> Comparisons.equal(value, each), choice.$else());
    } else if (node instanceof QOM.Extract call) {
      return Dates.part(Names.fold(call.$datePart().name()), term(call.$field()));
    }
    return arithmetic(node);
  }

  private Term arithmetic(QueryPart node) {
    if (node instanceof QOM.Add<?> sum) {
      Term left = term(sum.$arg1());
      Term right = term(sum.$arg2());
      return hasTime(left, right) ? Dates.add(left, right) : Numbers.add(left, "+", right);
    } else if (node instanceof QOM.Sub<?> difference) {
      Term left = term(difference.$arg1());
      Term right = term(difference.$arg2());
      return hasTime(left, right) ? Dates.subtract(left, right) : Numbers.add(left, "-", right);
    } else if (node instanceof QOM.Mul<?> call) {
      return Numbers.multiply(term(call.$arg1()), term(call.$arg2()));
    } else if (node instanceof QOM.Div<?> call) {
      return Numbers.divide(term(call.$arg1()), term(call.$arg2()));
    } else if (node instanceof QOM.Mod<?> call) {
      return Numbers.remainder(term(call.$arg1()), term(call.$arg2()));
    } else if (node instanceof QOM.Neg<?> call) {
      return Numbers.negate(term(call.$arg1()));
    } else if (node instanceof QOM.Abs<?> call) {
      return Numbers.abs(term(call.$arg1()));
    } else if (node instanceof QOM.Round<?> call) {
      Term places = call.$arg2() == null ? Literals.number(0) : term(call.$arg2());
      return Numbers.round(term(call.$arg1()), places);
    } else if (node instanceof QOM.Floor<?> call) {
      return Numbers.floor(term(call.$arg1()));
    } else if (node instanceof QOM.Ceil<?> call) {
      return Numbers.ceil(term(call.$arg1()));
    }
    return text(node);
  }

  private Term text(QueryPart node) {
    if (node instanceof QOM.Concat) {
      return Texts.concat(terms(chain(node)));
    } else if (node instanceof QOM.Upper call) {
      return Texts.changeCase(term(call.$arg1()), LetterCase.UPPER);
    } else if (node instanceof QOM.Lower call) {
      return Texts.changeCase(term(call.$arg1()), LetterCase.LOWER);
    } else if (node instanceof QOM.Trim call && call.$characters() == null) {
      return Texts.trimStart(Texts.trimEnd(term(call.$string())));
    } else if (node instanceof QOM.Ltrim call && call.$characters() == null) {
      return Texts.trimStart(term(call.$string()));
    } else if (node instanceof QOM.Rtrim call && call.$characters() == null) {
      return Texts.trimEnd(term(call.$string()));
    } else if (node instanceof QOM.CharLength call) {
      return Texts.length(term(call.$arg1()));
    } else if (node instanceof QOM.Substring call) {
      Term count = call.$length() == null ? null : term(call.$length());
      return Texts.substring(term(call.$string()), term(call.$startingPosition()), count);
    } else if (node instanceof QOM.Left call) {
      return Texts.left(term(call.$arg1()), term(call.$arg2()));
    } else if (node instanceof QOM.Right call) {
      return Texts.right(term(call.$arg1()), term(call.$arg2()));
    } else if (node instanceof QOM.Position call && call.$startIndex() == null) {
      return Texts.position(term(call.$search()), term(call.$in()));
    } else if (node instanceof QOM.Replace call) {
      return Texts.replace(term(call.$string()), term(call.$search()), term(call.$replace()));
    }
    throw unlisted();
  }

  private Term choice(
      List<? extends QOM.Tuple2<?, ?>> branches,
      UnaryOperator<Term> test,
      @Nullable QueryPart otherwise) {
    return Choices.firstTrue(
        branches.stream().map(branch -> test.apply(term(branch.$1()))).toList(),
        branches.stream().map(branch -> term(branch.$2())).toList(),
        term(otherwise));
  }

  private static Term word(@Nullable Object value) {
    if (value == null) {
      return Term.EMPTY;
    } else if (value instanceof Boolean truth) {
      return Literals.truth(truth);
    }
    // The parser makes a condition of a number by comparing it with a zero of its own.
    throw new Refusal("a number is not true or false. Compare it with a value");
  }

  /** The operands of a run of one operator, gathered without recursion. */
  private static List<QueryPart> chain(QueryPart root) {
    List<QueryPart> operands = new ArrayList<>();
    Deque<QueryPart> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      QueryPart node = pending.pop();
      if (node.getClass() != root.getClass()) {
        operands.add(node);
      } else if (node instanceof QOM.Concat concat) {
        Lists.reverse(concat.$arg1()).forEach(pending::push);
      } else if (node instanceof QOM.CombinedCondition<?> pair) {
        pending.push(pair.$arg2());
        pending.push(pair.$arg1());
      }
    }
    return operands;
  }

  private static boolean hasTime(Term left, Term right) {
    return Types.isTime(left.type()) || Types.isTime(right.type());
  }

  private static Refusal unlisted() {
    return new Refusal(
        "it uses a form of SQL that formulas do not have. Compare single values, and give each"
            + " function only its usual arguments");
  }
}
