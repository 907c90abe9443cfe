package io.afterimage.internal.formula;

import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes formulas over {@link EdgeTable}, and works out their values without the compiler. */
final class RandomFormulas {
  private static final List<String> NUMBERS =
      List.of(
          "0", "1", "2", "3", "-1", "0.5", "-0.05", "7.25", "1000000", "99999999999", "0.000007");
  private static final List<String> TEXTS =
      List.of("a", "a ", " ", "A", "é", "😀", "\uFFFD", "\\", "%");
  private static final List<String> PATTERN_PARTS =
      List.of("%", "%", "_", "a", " ", "!", "\\", "é");

  private final Random random;

  /** A formula, the places of its number, and its value by row. */
  record Sample(String text, int scale, IntFunction<Object> value) {
    Object at(int row) {
      return value.apply(row);
    }
  }

  /** A row for which some part of the formula needs more than 31 digits. */
  @SuppressWarnings("serial")
  static final class Overflow extends RuntimeException {}

  RandomFormulas(long seed) {
    random = new Random(seed);
  }

  Sample next() {
    int depth = 1 + random.nextInt(3);
    return switch (random.nextInt(7)) {
      case 0, 1, 2 -> number(depth);
      case 3 -> text(depth);
      case 4 -> date(depth);
      default -> condition(depth);
    };
  }

  Sample condition(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(8)) {
      case 0 -> compared(number(depth - 1), number(depth - 1));
      case 1 -> compared(text(depth - 1), text(depth - 1));
      case 2 -> compared(date(depth - 1), date(depth - 1));
      case 3 -> connected("and", false, condition(depth - 1), condition(depth - 1));
      case 4 -> connected("or", true, condition(depth - 1), condition(depth - 1));
      case 5 -> strict("(not %s)", 0, condition(depth - 1), (Boolean truth) -> !truth);
      case 6 -> like(text(depth - 1));
      case 7 -> {
        Sample value = random.nextBoolean() ? text(depth - 1) : number(depth - 1);
        yield new Sample("(" + value.text + " is null)", 0, row -> value.at(row) == null);
      }
      default -> field("paid");
    };
  }

  private Sample number(int depth) {
    if (depth == 0) {
      BigDecimal constant = new BigDecimal(pick(NUMBERS));
      return random.nextInt(3) == 0
          ? new Sample("(" + constant.toPlainString() + ")", constant.scale(), row -> constant)
          : field(pick(List.of("id", "n", "big", "price", "wide", "fine")));
    }
    Sample a = number(depth - 1);
    Sample b = number(random.nextInt(depth));
    int scale = Math.max(a.scale, b.scale);
    int places = random.nextInt(8) - 3;
    return switch (random.nextInt(13)) {
      case 0 -> arithmetic("(%s + %s)", scale, a, b, BigDecimal::add);
      case 1 -> arithmetic("(%s - %s)", scale, a, b, BigDecimal::subtract);
      case 2, 3 ->
          a.scale + b.scale > 31
              ? a
              : arithmetic("(%s * %s)", a.scale + b.scale, a, b, BigDecimal::multiply);
      case 4, 5 ->
          arithmetic(
              "(%s / %s)",
              12, a, b, (x, y) -> y.signum() == 0 ? null : x.divide(y, 12, RoundingMode.HALF_UP));
      case 6 ->
          arithmetic(
              "mod(%s, %s)",
              scale,
              scaled(a, scale),
              scaled(b, scale),
              (x, y) -> y.signum() == 0 ? null : x.remainder(y));
      case 7 -> rounded("round(%s, " + places + ")", a, places, RoundingMode.HALF_UP);
      case 8 -> rounded("floor(%s)", a, 0, RoundingMode.FLOOR);
      case 9 -> rounded("ceil(%s)", a, 0, RoundingMode.CEILING);
      case 10 -> strict("abs(%s)", a.scale, a, (BigDecimal x) -> x.abs());
      case 11 -> {
        Sample text = text(depth - 1);
        yield new Sample(
            "length(" + text.text + ")",
            0,
            row -> BigDecimal.valueOf(orEmpty(text.at(row)).codePoints().count()));
      }
      default -> choice(depth, scaled(a, scale), scaled(b, scale));
    };
  }

  private Sample text(int depth) {
    if (depth == 0) {
      String constant = pick(TEXTS);
      return random.nextInt(3) == 0
          ? new Sample("'" + constant + "'", 0, row -> constant)
          : field(pick(List.of("code", "note")));
    }
    Sample a = text(depth - 1);
    Sample b = text(random.nextInt(depth));
    int count = random.nextInt(4);
    return switch (random.nextInt(9)) {
      case 0 -> textual("(%s || %s)", a, b, String::concat);
      case 1 -> textual("replace(%s, %s, '')", a, b, (x, y) -> x.replace(y, ""));
      case 2 -> textual("trim(%s)", a, a, (x, y) -> x.replaceAll("^ +| +$", ""));
      case 3 ->
          textual("left(%s, " + count + ")", a, a, (x, y) -> spell(x.codePoints().limit(count)));
      case 4 ->
          textual(
              "right(%s, " + count + ")",
              a,
              a,
              (x, y) -> spell(x.codePoints().skip(Math.max(0, x.codePoints().count() - count))));
      case 5 ->
          textual("upper(%s)", a, a, (x, y) -> spell(x.codePoints().map(Character::toUpperCase)));
      case 6 -> strict("cast(%s as text)", 0, number(depth - 1), BigDecimal::toPlainString);
      case 7 -> textual("nullif(%s, %s)", a, b, (x, y) -> x.equals(y) ? "" : x);
      default -> choice(depth, a, b);
    };
  }

  private Sample date(int depth) {
    if (depth == 0) {
      return random.nextBoolean()
          ? field("due")
          : strict(
              "cast(%s as date)",
              0, field("at"), (Instant at) -> LocalDate.ofInstant(at, ZoneOffset.UTC));
    }
    if (random.nextBoolean()) {
      return choice(depth, date(depth - 1), date(0));
    }
    int days = random.nextInt(800) - 400;
    return strict(
        "(%s + " + days + ")",
        0,
        date(depth - 1),
        (LocalDate day) -> {
          LocalDate moved = day.plusDays(days);
          return moved.getYear() < 1 || moved.getYear() > 9999 ? null : moved;
        });
  }

  private Sample choice(int depth, Sample a, Sample b) {
    return switch (random.nextInt(2)) {
      case 0 -> both("coalesce(%s, %s)", a.scale, a, b, (x, y) -> x == null ? y : x);
      default -> {
        Sample test = condition(depth - 1);
        yield new Sample(
            "case when %s then %s else %s end".formatted(test.text, a.text, b.text),
            a.scale,
            row ->
                Arrays.asList(a.at(row), b.at(row)).get(Boolean.TRUE.equals(test.at(row)) ? 0 : 1));
      }
    };
  }

  private Sample compared(Sample a, Sample b) {
    String sign = pick(List.of("=", "<>", "<", "<=", ">", ">="));
    return both(
        "(%s " + sign + " %s)",
        0,
        a,
        b,
        (x, y) -> x == null || y == null ? null : sign.contains(relation(x, y)));
  }

  private Sample like(Sample text) {
    String pattern = pick(PATTERN_PARTS) + pick(PATTERN_PARTS) + pick(PATTERN_PARTS);
    String regex = pattern.replace("\\", "\\\\").replace("%", ".*").replace("_", ".");
    return strict(
        "(%s like '" + pattern.replace("%", "%%") + "')", 0, text, (String x) -> x.matches(regex));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String relation(Object x, Object y) {
    int order;
    if (x instanceof String text) {
      order = Arrays.compare(text.codePoints().toArray(), ((String) y).codePoints().toArray());
    } else if (x instanceof LocalDate day) {
      order = day.compareTo((LocalDate) y);
    } else {
      order = ((BigDecimal) x).compareTo((BigDecimal) y);
    }
    return order == 0 ? "=" : order < 0 ? "<" : ">";
  }

  private static Sample connected(String word, Boolean decisive, Sample a, Sample b) {
    return both(
        "(%s " + word + " %s)",
        0,
        a,
        b,
        (x, y) -> decisive.equals(x) || decisive.equals(y) ? decisive : x == null ? null : y);
  }

  private static Sample field(String name) {
    int column = EdgeTable.FIELDS.stream().map(FieldDefinition::name).toList().indexOf(name);
    FieldType type = EdgeTable.FIELDS.get(column).type();
    return new Sample(name, type.scale(), row -> comparable(EdgeTable.value(row, column)));
  }

  /** Whole numbers of any class as decimals. */
  private static Object comparable(Object value) {
    return value instanceof Integer || value instanceof Long
        ? new BigDecimal(value.toString())
        : value;
  }

  private static Sample scaled(Sample number, int scale) {
    return strict("%s", scale, number, (BigDecimal x) -> x);
  }

  private static Sample rounded(String form, Sample number, int places, RoundingMode mode) {
    int scale = Math.max(0, Math.min(places, number.scale));
    return strict(form, scale, number, (BigDecimal x) -> x.setScale(places, mode));
  }

  private static Sample arithmetic(
      String form, int scale, Sample a, Sample b, BinaryOperator<BigDecimal> operation) {
    return both(
        form,
        scale,
        a,
        b,
        (x, y) -> x == null || y == null ? null : operation.apply((BigDecimal) x, (BigDecimal) y));
  }

  private static Sample textual(String form, Sample a, Sample b, BinaryOperator<String> operation) {
    return both(form, 0, a, b, (x, y) -> operation.apply(orEmpty(x), orEmpty(y)));
  }

  @SuppressWarnings("unchecked")
  private static <T> Sample strict(
      String form, int scale, Sample a, Function<T, Object> operation) {
    return new Sample(
        form.formatted(a.text),
        scale,
        row ->
            Optional.ofNullable((T) a.at(row))
                .map(operation)
                .map(x -> stored(x, scale))
                .orElse(null));
  }

  private static Sample both(
      String form, int scale, Sample a, Sample b, BinaryOperator<Object> operation) {
    return new Sample(
        form.formatted(a.text, b.text),
        scale,
        row -> stored(operation.apply(a.at(row), b.at(row)), scale));
  }

  private static Object stored(Object value, int scale) {
    if (value instanceof BigDecimal number) {
      if (number.setScale(scale).precision() > 31) {
        throw new Overflow();
      }
      return number.setScale(scale);
    }
    return "".equals(value) ? null : value;
  }

  private static String orEmpty(Object text) {
    return text == null ? "" : (String) text;
  }

  private static String spell(IntStream codePoints) {
    return codePoints.mapToObj(Character::toString).collect(Collectors.joining());
  }
}
