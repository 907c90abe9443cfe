package io.afterimage.internal.derby;

import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** How Derby computes formulas: mostly by calling {@link DerbyFunctions}. */
final class DerbyOperators implements Operators {
  static final DerbyOperators INSTANCE = new DerbyOperators();

  private static final String PREFIX = "afterimage_";
  private static final Set<String> TAKE_NULL = Set.of("length", "position", "replace", "concat");
  private static final long MICROS_A_DAY = 86_400_000_000L;
  private static final Map<Class<?>, FieldType> TYPES =
      Map.of(
          String.class, FieldType.TEXT,
          int.class, FieldType.INTEGER,
          long.class, FieldType.BIGINT,
          double.class, FieldType.DOUBLE,
          boolean.class, FieldType.BOOLEAN);

  /** Tells a database of the functions that it does not know yet. */
  static void declareFunctions(Session session) {
    session.write(
        () -> {
          List<String> known =
              session
                  .sql()
                  .resultQuery(
                      "select a.alias from sys.sysaliases a join sys.sysschemas s"
                          + " on s.schemaid = a.schemaid where s.schemaname = current schema")
                  .fetch(0, String.class);
          return Arrays.stream(DerbyFunctions.class.getMethods())
              .filter(method -> method.getDeclaringClass() == DerbyFunctions.class)
              .filter(method -> !known.contains(PREFIX + method.getName()))
              .mapToInt(method -> session.sql().execute(declaration(method)))
              .sum();
        });
  }

  @Override
  public Field<Object> divide(
      Field<Object> dividend,
      FieldType dividendType,
      Field<Object> divisor,
      FieldType divisorType) {
    return call("divide", spelled(dividend), spelled(divisor));
  }

  @Override
  public Field<Object> remainder(Field<Object> dividend, Field<Object> divisor) {
    return call("remainder", spelled(dividend), spelled(divisor));
  }

  @Override
  public Field<Object> round(Field<Object> number, int places) {
    return call("round", spelled(number), Sql.number(places));
  }

  @Override
  public Field<Object> floor(Field<Object> number) {
    return call("floor", spelled(number));
  }

  @Override
  public Field<Object> roundDouble(Field<Object> number, int places) {
    return call("roundDouble", number, Sql.number(places));
  }

  @Override
  public Field<Object> toText(Field<Object> value, FieldType type) {
    return trimEnd(spelled(value));
  }

  @Override
  public Field<Object> comparableText(Field<Object> text) {
    return call("comparable", text);
  }

  /** Derby carries a {@code not} down to each list, takes that apart, and fails on its operand. */
  @Override
  public Condition not(Condition condition) {
    return DSL.condition("({0}) = false", condition);
  }

  @Override
  public Condition like(Field<Object> text, String pattern) {
    return DSL.condition("{0} = true", call("like", text, Sql.text(pattern)));
  }

  @Override
  public Condition matches(Field<Object> text, String regex) {
    return DSL.condition("{0} = true", call("matches", text, Sql.text(regex)));
  }

  @Override
  public Field<Object> strip(Field<Object> text, String characters) {
    return call("strip", text, Sql.text(characters));
  }

  @Override
  public Field<Object> changeCase(Field<Object> text, LetterCase letterCase) {
    return call("changeCase", text, Sql.text(letterCase.name()));
  }

  @Override
  public Field<Object> trimStart(Field<Object> text) {
    return call("trimStart", text);
  }

  @Override
  public Field<Object> trimEnd(Field<Object> text) {
    return call("trimEnd", text);
  }

  @Override
  public Field<Object> length(Field<Object> text) {
    return call("length", text);
  }

  @Override
  public Field<Object> substring(Field<Object> text, Field<Object> start, Field<Object> count) {
    return call("substring", text, start, count);
  }

  @Override
  public Field<Object> right(Field<Object> text, Field<Object> count) {
    return call("right", text, count);
  }

  @Override
  public Field<Object> position(Field<Object> part, Field<Object> text) {
    return call("position", part, text);
  }

  @Override
  public Field<Object> replace(Field<Object> text, Field<Object> part, Field<Object> by) {
    return call("replace", text, part, by);
  }

  @Override
  public Field<Object> concat(List<Field<Object>> texts) {
    if (texts.size() == 1) {
      return texts.get(0);
    }
    int half = texts.size() / 2;
    return call(
        "concat", concat(texts.subList(0, half)), concat(texts.subList(half, texts.size())));
  }

  @Override
  public Field<Object> padDigits(Field<Object> text, int length) {
    return call("padDigits", text, Sql.number(length));
  }

  @Override
  public Field<Object> bytes(Field<Object> text) {
    return call("bytes", text);
  }

  @Override
  public Field<Object> datePart(String part, Field<Object> date) {
    return DSL.field(part + "({0})", date);
  }

  @Override
  public Field<Object> epochDay(Field<Object> date) {
    return call("epochDay", DSL.field("cast({0} as char(10))", date));
  }

  @Override
  public Field<Object> dateOfEpochDay(Field<Object> days) {
    return date(call("dateOfEpochDay", days));
  }

  @Override
  public Field<Object> dateOf(Field<Object> timestamp) {
    return date(call("dateOf", timestamp));
  }

  @Override
  public Field<Object> midnight(Field<Object> date) {
    return DSL.field("({0} * {1})", epochDay(date), Sql.number(MICROS_A_DAY));
  }

  private static String declaration(Method method) {
    StringJoiner parameters = new StringJoiner(", ");
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      parameters.add("p" + i + " " + typeName(types[i]));
    }
    return ("create function \"%s\" (%s) returns %s language java parameter style java"
            + " deterministic no sql %s on null input external name '%s.%s'")
        .formatted(
            PREFIX + method.getName(),
            parameters,
            typeName(method.getReturnType()),
            TAKE_NULL.contains(method.getName()) ? "called" : "returns null",
            DerbyFunctions.class.getName(),
            method.getName());
  }

  private static String typeName(Class<?> type) {
    return DerbyDialect.INSTANCE.typeName(Objects.requireNonNull(TYPES.get(type)));
  }

  private static Field<Object> call(String function, Field<?>... arguments) {
    return DSL.field("{0}({1})", DSL.name(PREFIX + function), DSL.list(arguments));
  }

  /** A cast would pass through the machine's calendar, which lacks some days. */
  private static Field<Object> date(Field<Object> text) {
    return DSL.field("date({0})", text);
  }

  /** Derby casts a number only to text of a fixed length. */
  private static Field<Object> spelled(Field<Object> value) {
    return DSL.field("cast({0} as char(40))", value);
  }
}
