package io.afterimage.internal.profile;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;

/**
 * Numbered ranges of a type's values, in levels. Each range lies whole in one of the next level.
 */
sealed interface Scale {
  /** The number of a range is too large at this level. */
  long TOO_FINE = Long.MIN_VALUE;

  List<Integer> ROUND_WIDTHS = List.of(1, 2, 5);

  long range(Object value, int level);

  /** The range of the next level that holds this one. */
  long parent(long range, int level);

  /** How many ranges of this level may make one bar. */
  List<Integer> widths(int level);

  /** What to call the ranges from one to another, both included. */
  String label(long from, long to, int level);

  static Scale of(FieldType type) {
    return switch (type.kind()) {
      case BOOLEAN -> new Truths();
      case DATE -> new Calendar(Calendar.DAYS);
      case TIMESTAMP -> new Calendar(Calendar.HOURS);
      case DOUBLE -> new Numbers(Numbers.DOUBLE_PLACES, false);
      default -> new Numbers(type.scale(), true);
    };
  }

  private static String span(Object from, Object to) {
    return from.equals(to) ? from.toString() : from + " to " + to;
  }

  /** False, then true. */
  record Truths() implements Scale {
    @Override
    public long range(Object value, int level) {
      return value.equals(true) ? 1 : 0;
    }

    @Override
    public long parent(long range, int level) {
      return range;
    }

    @Override
    public List<Integer> widths(int level) {
      return List.of(1);
    }

    @Override
    public String label(long from, long to, int level) {
      return String.valueOf(from == 1);
    }
  }

  /**
   * Powers of ten, from the last decimal place up. Text counts by its length.
   *
   * @param stepwise whether a range has a last value
   */
  record Numbers(int places, boolean stepwise) implements Scale {
    private static final int DOUBLE_PLACES = 9;
    private static final int LONG_DIGITS = 17;
    private static final int LONGEST_PLAIN = 31;

    @Override
    public long range(Object value, int level) {
      BigDecimal steps = number(value).scaleByPowerOfTen(places - level);
      return steps.signum() != 0 && steps.precision() - steps.scale() > LONG_DIGITS
          ? TOO_FINE
          : steps.setScale(0, RoundingMode.FLOOR).longValue();
    }

    @Override
    public long parent(long range, int level) {
      return Math.floorDiv(range, 10);
    }

    @Override
    public List<Integer> widths(int level) {
      return ROUND_WIDTHS;
    }

    @Override
    public String label(long from, long to, int level) {
      BigDecimal start = BigDecimal.valueOf(from, places - level);
      BigDecimal end = BigDecimal.valueOf(to + 1, places - level);
      return stepwise
          ? span(
              start.setScale(places).toPlainString(),
              end.subtract(BigDecimal.valueOf(1, places)).toPlainString())
          : spelt(start) + " to under " + spelt(end);
    }

    private static String spelt(BigDecimal bound) {
      BigDecimal bare = bound.stripTrailingZeros();
      return -bare.scale() > LONGEST_PLAIN ? bare.toString() : bare.toPlainString();
    }

    private static BigDecimal number(Object value) {
      if (value instanceof String text) {
        return BigDecimal.valueOf(text.codePointCount(0, text.length()));
      }
      if (value instanceof Double real) {
        return BigDecimal.valueOf(real);
      }
      return value instanceof BigDecimal decimal
          ? decimal
          : BigDecimal.valueOf(((Number) value).longValue());
    }
  }

  /** Hours, days, months, years, decades and so on, in UTC, from the finest unit up. */
  record Calendar(int finest) implements Scale {
    private static final int HOURS = 0;
    private static final int DAYS = 1;
    private static final int MONTHS = 2;

    @Override
    public long range(Object value, int level) {
      long range =
          value instanceof Instant instant
              ? Math.floorDiv(instant.getEpochSecond(), 3_600)
              : ((LocalDate) value).toEpochDay();
      for (int finer = 0; finer < level; finer++) {
        range = parent(range, finer);
      }
      return range;
    }

    @Override
    public long parent(long range, int level) {
      return switch (finest + level) {
        case HOURS -> Math.floorDiv(range, 24);
        case DAYS -> {
          LocalDate day = LocalDate.ofEpochDay(range);
          yield day.getYear() * 12L + day.getMonthValue() - 1;
        }
        case MONTHS -> range / 12;
        default -> range / 10;
      };
    }

    @Override
    public List<Integer> widths(int level) {
      return switch (finest + level) {
        case HOURS -> List.of(1, 2, 6);
        case DAYS -> List.of(1, 2, 7);
        case MONTHS -> List.of(1, 3);
        default -> ROUND_WIDTHS;
      };
    }

    @Override
    public String label(long from, long to, int level) {
      return switch (finest + level) {
        case HOURS ->
            span(Instant.ofEpochSecond(from * 3_600), Instant.ofEpochSecond(to * 3_600 + 3_599));
        case DAYS -> span(LocalDate.ofEpochDay(from), LocalDate.ofEpochDay(to));
        case MONTHS -> span(YearMonth.of(0, 1).plusMonths(from), YearMonth.of(0, 1).plusMonths(to));
        default -> {
          long years = (long) Math.pow(10, finest + level - MONTHS - 1);
          yield span(from * years, (to + 1) * years - 1);
        }
      };
    }
  }
}
