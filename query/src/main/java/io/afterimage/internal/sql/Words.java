package io.afterimage.internal.sql;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.formula.Formula;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * A statement made ready for jOOQ's parser, which knows the SQL of thirty databases. It gets only
 * the {@link Vocabulary}, {@link Symbols} for names, and stand-ins for the literals that it would
 * alter: fractions, and dates and timestamps, which it takes through the machine's calendar.
 */
final class Words {
  private static final int DEEPEST = 50;

  /** Engines recurse over a run of these as they do over brackets. */
  private static final Set<String> OPERATORS =
      Set.of("+", "-", "*", "/", "%", "||", "and", "or", "union", "except", "intersect", "join");

  private static final int MOST_OPERATORS = 500;
  private static final int EXCERPT = 40;
  private static final Pattern GAP = Pattern.compile("(?s)(?:\\s++|--[^\\n\\r]*+|/\\*.*?\\*/)*+");
  private static final Pattern TEXT = Pattern.compile("'(?:[^']++|'')*+'");
  private static final Pattern TIME = Pattern.compile("(?i)(?:date|timestamp)\\s*" + TEXT);
  private static final Pattern WHOLE = Pattern.compile("\\d++(?![\\w.])");
  private static final Pattern FRACTION =
      Pattern.compile("(?:\\d++(?:\\.\\d*+)?+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?+(?![\\w.])");
  private static final Pattern SIGN =
      Pattern.compile("<>|!=|<=|>=|\\|\\||::|/(?!\\*)|[-+*%=<>(),.]");
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\w]*+");
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]++|\"\")++)\"");
  private static final Pattern OPENING = Pattern.compile(GAP + "\\(");
  private static final Pattern COLUMN_LIST = Pattern.compile("(?i)\\s*\\([^()]*\\)\\s*as\\s*\\(");
  private static final Pattern START = Pattern.compile("(?i)" + GAP + "[(\\s]*(?:select|with)\\b");
  private static final Pattern END = Pattern.compile(";" + GAP + "\\z");

  private final String text;
  private final Symbols symbols;
  private final Matcher matcher;
  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
  private final StringBuilder sql = new StringBuilder();
  private final Map<String, Function<Dialect, Field<?>>> literals = new HashMap<>();
  private final Set<String> timestamps = new HashSet<>();
  private final TreeMap<Integer, Integer> origins = new TreeMap<>();

  /** What stands before each bracket that is open. */
  private final Deque<String> brackets = new ArrayDeque<>();

  private String previous = "";
  private int operators;
  private int at;
  private int start;

  Words(String text, Symbols symbols) {
    if (text.length() > Limits.VALUE_CHARACTERS) {
      throw Refusals.of("it has more than " + Limits.VALUE_CHARACTERS + " characters. Shorten it");
    }
    if (!Names.isStorable(text)) {
      throw Refusals.of("it holds NUL or half a surrogate pair. Remove it");
    }
    this.text = text;
    this.symbols = symbols;
    this.matcher = GAP.matcher(text);
    if (!isNext(START)) {
      throw notASelect();
    }
    while (take(GAP) && at < text.length() && !take(END)) {
      start = at;
      origins.put(sql.length(), start);
      next();
    }
  }

  static RefusedException notASelect() {
    return Refusals.of("it is not a SELECT, and sql only reads. Start it with SELECT or WITH");
  }

  static RefusedException tooDeep() {
    return Refusals.of("it nests too deep. Simplify it");
  }

  /** What the parser reads. */
  String sql() {
    return sql.toString();
  }

  /** The literal that a name in {@link #sql} stands for, if it does. */
  Optional<Field<?>> literal(String name, Dialect dialect) {
    return Optional.ofNullable(literals.get(name)).map(literal -> literal.apply(dialect));
  }

  /** Whether a name in {@link #sql} stands for a timestamp literal. */
  boolean isTimestamp(String name) {
    return timestamps.contains(name);
  }

  /** The refusal of what the user wrote at a position in {@link #sql}. */
  RefusedException unexpected(int position) {
    Map.Entry<Integer, Integer> token = origins.floorEntry(position);
    at = token == null ? 0 : token.getValue();
    return unexpected();
  }

  private RefusedException unexpected() {
    String rest = text.substring(at);
    return Refusals.of(
        "it cannot be read from character "
            + (at + 1)
            + " on: "
            + (rest.length() > EXCERPT ? rest.substring(0, EXCERPT) + "..." : rest)
            + ". Write one SELECT in standard SQL, with double quotes around a name that is a keyword");
  }

  private void next() {
    boolean qualified = previous.equals(".");
    if (take(TEXT)) {
      emit(matcher.group());
    } else if (take(TIME)) {
      time(matcher.group());
    } else if (!qualified && take(Vocabulary.FOREIGN)) {
      throw Refusals.of(
          "it cannot have "
              + matcher.group().toUpperCase(Locale.ROOT)
              + ". Leave that out, or put it in double quotes if it is a name");
    } else if (!qualified && take(Vocabulary.PHRASE)) {
      Stream.of(Names.fold(matcher.group()).split("\\s+|(?=\\()|(?<=\\()")).forEach(this::emit);
    } else if (take(WHOLE)) {
      emit(matcher.group());
    } else if (take(FRACTION)) {
      Field<?> number = DSL.field(matcher.group());
      standIn(dialect -> number);
    } else if (take(SIGN)) {
      emit(matcher.group());
    } else if (take(QUOTED)) {
      name(matcher.group(1).replace("\"\"", "\""));
    } else if (take(WORD)) {
      word(Names.fold(matcher.group()), qualified);
    } else {
      throw switch (text.charAt(at)) {
        case ';' -> Refusals.of("it must be one statement. Remove ; and what follows");
        case '?', '$' -> Refusals.of("it cannot hold a parameter. Write the value itself");
        default -> unexpected();
      };
    }
    if (previous.equals("::") || (previous.equals("as") && "cast".equals(brackets.peek()))) {
      type();
    }
  }

  private void word(String word, boolean qualified) {
    if (qualified) {
      name(word);
    } else if (Vocabulary.KEYWORDS.contains(word)
        || (Vocabulary.FUNCTIONS.contains(word) && isNext(OPENING))) {
      emit(word);
    } else if (word.equals("current_date")) {
      time("date '" + LocalDate.ofInstant(now, ZoneOffset.UTC) + "'");
    } else if (word.equals("current_timestamp")) {
      time("timestamp '" + now + "'");
    } else {
      name(word);
    }
  }

  private void name(String name) {
    boolean namesColumns =
        List.of(")", "as", "with", "recursive").contains(previous) || isNext(COLUMN_LIST);
    if (isNext(OPENING) && !namesColumns) {
      throw Refusals.of(
          "there is no function "
              + name
              + ". It reads stores and cubes only, with "
              + String.join(", ", new TreeSet<>(Vocabulary.FUNCTIONS)));
    }
    emit('"' + symbols.of(name) + '"');
  }

  private void type() {
    if (!take(Vocabulary.TYPE)) {
      throw Refusals.of(
          "a cast goes to text, integer, bigint, decimal(p,s), double, boolean, date or timestamp");
    }
    emit(Names.fold(matcher.group(1)).replace("text", "varchar"));
  }

  private void time(String literal) {
    try {
      Formula value = Formula.parse(literal, List.of());
      String name =
          standIn(dialect -> dialect.literal(value.constant().orElseThrow(), value.type()));
      if (value.type().equals(FieldType.TIMESTAMP)) {
        timestamps.add(name);
      }
    } catch (RefusedException noTime) {
      throw Refusals.of(
          "character "
              + (start + 1)
              + " starts no real date or timestamp."
              + " Write date '2026-03-31' or timestamp '2026-03-31 14:30:00'");
    }
  }

  private String standIn(Function<Dialect, Field<?>> literal) {
    String name = "_v" + literals.size();
    literals.put(name, literal);
    emit('"' + name + '"');
    return name;
  }

  private void emit(String token) {
    if (token.equals("(") || token.equals("case")) {
      brackets.push(token.equals("(") ? previous : token);
    } else if (token.equals(")") || token.equals("end")) {
      brackets.poll();
    }
    if (brackets.size() > DEEPEST) {
      throw tooDeep();
    }
    if (OPERATORS.contains(token) && ++operators > MOST_OPERATORS) {
      throw Refusals.of(
          "it has more than " + MOST_OPERATORS + " operators. Shorten it, such as with IN");
    }
    sql.append(token).append(' ');
    previous = token;
  }

  private boolean isNext(Pattern pattern) {
    return matcher.usePattern(pattern).region(at, text.length()).lookingAt();
  }

  private boolean take(Pattern pattern) {
    boolean found = isNext(pattern);
    if (found) {
      at = matcher.end();
    }
    return found;
  }
}
