package io.afterimage.internal.formula;

import com.google.common.primitives.Ints;
import io.afterimage.error.ModelException;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.DataType;

/**
 * An expression made ready for jOOQ's parser, which knows the SQL of thirty databases. Only listed
 * words and signs pass. Each field and literal is read here and stands in as a quoted number, so
 * the parser can neither take a field for a keyword nor convert a value.
 */
final class Tokens {
  /** How deep brackets, functions and operators may nest. Engines recurse over them. */
  static final int DEEPEST = 50;

  private static final List<String> FUNCTIONS =
      List.of(
          "abs",
          "cast",
          "ceil",
          "ceiling",
          "char_length",
          "coalesce",
          "concat",
          "day",
          "extract",
          "floor",
          "left",
          "length",
          "lower",
          "ltrim",
          "mod",
          "month",
          "nullif",
          "position",
          "replace",
          "right",
          "round",
          "rtrim",
          "substr",
          "substring",
          "trim",
          "upper",
          "year");
  private static final Set<String> BEFORE_VALUE = Set.of("not", "case", "when");
  private static final Set<String> VALUES = Set.of("null", "true", "false");
  private static final Set<String> BETWEEN_VALUES =
      Set.of("and", "or", "in", "between", "like", "ilike", "from", "for", "when", "then", "else");
  private static final Set<String> AFTER_VALUE =
      Set.of("is", "not", "distinct", "null", "true", "false", "end");
  private static final Pattern CHANGING =
      Pattern.compile(
          "current_\\w+|local(time|timestamp)|now|today|sysdate|getdate|rand|random|uuid");

  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern COMMENT = Pattern.compile("--|/\\*|//");
  private static final Pattern SIGN = Pattern.compile("<>|!=|<=|>=|\\|\\||[-+*/%=<>(),]");
  private static final Pattern TEXT = Pattern.compile("'((?:[^']++|'')*+)'");
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++(?:\\.\\d*+)?+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?+(?![\\w.])");
  private static final Pattern NAME =
      Pattern.compile("(?:[\\p{L}_][\\p{L}\\w]*+|\"[^\"]++\")(?:\\.(?:\\w++|\"[^\"]++\"))*+");
  private static final Pattern OPENING = Pattern.compile("\\s*\\(");
  private static final Pattern BETWEEN = Pattern.compile("(?i)\\s+between\\b");
  private static final Pattern QUOTE = Pattern.compile("\\s*(?=')");
  private static final Pattern DATE_PART = Pattern.compile("(?i)\\s*(year|month|day)\\s+from\\b");
  private static final Pattern ESCAPE = Pattern.compile("\\s*'([^'\\x{10000}-\\x{10FFFF}])'(?!')");
  private static final Pattern TYPE =
      Pattern.compile(
          "(?i)\\s*(text|varchar|integer|int|bigint|double(?:\\s+precision)?|boolean|date|timestamp"
              + "|(?:decimal|numeric)\\s*\\([\\d\\s,]+\\))(?=\\s*\\))");

  private final String text;
  private final Scope scope;
  private final Matcher matcher;
  private final StringBuilder sql = new StringBuilder();
  private final List<Term> operands = new ArrayList<>();
  private final List<FieldType> castTypes = new ArrayList<>();
  private final TreeMap<Integer, Integer> origins = new TreeMap<>();
  private int at;
  private int start;
  private int depth;
  private boolean valueIsNext = true;

  Tokens(String text, Scope scope) {
    this.text = text;
    this.scope = scope;
    this.matcher = SPACE.matcher(text);
    take(SPACE);
    while (at < text.length()) {
      start = at;
      origins.put(sql.length(), start);
      next();
      take(SPACE);
    }
    if (valueIsNext || depth > 0) {
      throw new Refusal("it ends too early. Complete it, and close each bracket and case");
    }
  }

  static Refusal tooDeep() {
    return new Refusal(
        "it nests more than " + DEEPEST + " deep. Simplify it, or bracket a long sum in groups");
  }

  /** What the parser reads. */
  String sql() {
    return sql.toString();
  }

  /** The field or literal that a name in {@link #sql} stands for. */
  Term operand(String name) {
    Integer index = Ints.tryParse(name);
    if (index == null) {
      throw new Refusal(
          "the word " + name + " is out of place. If it is a field, put it in double quotes");
    }
    return operands.get(index);
  }

  /** The type that a cast in {@link #sql} names. */
  FieldType type(DataType<?> parsed) {
    return parsed.getType() == Boolean.class
        ? FieldType.BOOLEAN
        : castTypes.get(Integer.parseInt(parsed.getName().substring(1)));
  }

  /** The refusal of what the user wrote at a position in {@link #sql}. */
  Refusal unexpected(int position) {
    Map.Entry<Integer, Integer> token = origins.floorEntry(position);
    return unexpectedAt(token == null ? 0 : token.getValue());
  }

  private Refusal unexpectedAt(int index) {
    return new Refusal(
        "it cannot be read from character "
            + (index + 1)
            + " on: "
            + Refusal.excerpt(text.substring(index))
            + ". Write one SQL expression, such as status = 'open' and amount > 100");
  }

  private void next() {
    if (take(COMMENT)) {
      throw new Refusal(
          "it cannot hold a comment. Remove " + matcher.group() + " and what follows");
    } else if (take(TEXT)) {
      operand(Literals.text(unquoted()));
    } else if (take(NUMBER)) {
      operand(Literals.number(matcher.group()));
    } else if (take(SIGN)) {
      emit(matcher.group(), !matcher.group().equals(")"));
    } else if (take(NAME)) {
      if (valueIsNext) {
        value(matcher.group());
      } else {
        keyword(Names.fold(matcher.group()));
      }
    } else {
      throw switch (text.charAt(at)) {
        case '\'' -> new Refusal("a text has no closing quote. Write a quote within a text twice");
        case ';' -> new Refusal("it must be one expression. Remove ; and what follows");
        case '?', '$' -> new Refusal("it cannot hold a parameter. Write the value itself");
        default -> unexpectedAt(start);
      };
    }
  }

  private void value(String written) {
    String word = Names.fold(written);
    if (BEFORE_VALUE.contains(word) || VALUES.contains(word)) {
      emit(word, !VALUES.contains(word));
    } else if ((word.equals("date") || word.equals("timestamp")) && take(QUOTE) && take(TEXT)) {
      operand(Literals.typed(unquoted(), FieldType.parse(word)));
    } else if (word.matches("select|exists") && !scope.has(word)) {
      throw new Refusal("it cannot hold a subquery. List the values, as in id in (1, 2)");
    } else if (CHANGING.matcher(word).matches() && !scope.has(word)) {
      throw new Refusal(word + " is not the same each time it is read. Write the value itself");
    } else if (take(OPENING)) {
      function(word);
    } else {
      operand(scope.field(written.replace("\"", "")));
    }
  }

  private void function(String name) {
    if (!FUNCTIONS.contains(name)) {
      throw new Refusal(
          "there is no function "
              + Refusal.excerpt(name)
              + ". It reads one row at a time, with "
              + String.join(", ", FUNCTIONS));
    }
    emit(name, true);
    emit("(", true);
    if (name.equals("extract")) {
      if (!take(DATE_PART)) {
        throw new Refusal("extract takes year, month or day, as in extract(year from due)");
      }
      emit(matcher.group(), true);
    }
  }

  private void keyword(String word) {
    if (word.equals("as")) {
      // The parser would turn arithmetic on a type that it knows into other functions.
      FieldType type = castType();
      emit(type.equals(FieldType.BOOLEAN) ? "as boolean" : "as t" + castTypes.size(), false);
      castTypes.add(type);
    } else if (word.equals("escape")) {
      if (!take(ESCAPE)) {
        throw new Refusal("escape takes one character in single quotes, as in escape '!'");
      }
      emit("escape '" + matcher.group(1) + "'", false);
    } else if (word.equals("not") && take(BETWEEN)) {
      // The parser's tree does not show the not of a between, but it does show this word.
      emit("between symmetric", true);
    } else if (BETWEEN_VALUES.contains(word) || AFTER_VALUE.contains(word)) {
      emit(word, BETWEEN_VALUES.contains(word));
    } else {
      throw unexpectedAt(start);
    }
  }

  private FieldType castType() {
    if (!take(TYPE)) {
      throw new Refusal(
          "a cast goes to text, integer, bigint, decimal(p,s), double, boolean, date or timestamp."
              + " To shorten a text, use left(text, count)");
    }
    String spelling = Names.fold(matcher.group(1));
    try {
      return FieldType.parse(
          switch (spelling) {
            case "varchar" -> "text";
            case "int" -> "integer";
            default -> spelling.replace("numeric", "decimal").replace("precision", "");
          });
    } catch (ModelException noType) {
      throw new Refusal(String.valueOf(noType.getMessage()));
    }
  }

  private void operand(Term term) {
    if (!valueIsNext) {
      throw unexpectedAt(start);
    }
    String name = "\"" + operands.size() + "\"";
    operands.add(term);
    // The parser lets a function stand as a condition only if it sees a boolean in it.
    emit(term.is(FieldType.BOOLEAN) ? "cast(" + name + " as boolean)" : name, false);
  }

  private void emit(String token, boolean wantsValue) {
    if (token.equals("(") || token.equals("case")) {
      depth++;
    } else if (token.equals(")") || token.equals("end")) {
      depth--;
    }
    if (depth > DEEPEST) {
      throw tooDeep();
    }
    sql.append(token).append(' ');
    valueIsNext = wantsValue;
  }

  private String unquoted() {
    return matcher.group(1).replace("''", "'");
  }

  private boolean take(Pattern pattern) {
    boolean found = matcher.usePattern(pattern).region(at, text.length()).lookingAt();
    if (found) {
      at = matcher.end();
    }
    return found;
  }
}
