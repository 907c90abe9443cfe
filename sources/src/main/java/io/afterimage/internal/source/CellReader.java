package io.afterimage.internal.source;

import io.afterimage.model.FieldType.Kind;
import io.afterimage.model.Names;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.DateOrder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one file into values, during one read. */
final class CellReader {
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1", "x");
  private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");
  private static final Pattern SHORT_YEAR =
      Pattern.compile("\\d{1,2}[-/. ]\\w{1,3}[-/. ]\\d\\d( .*)?");

  private static final String CUSTOM_POINT = "point";
  private static final String CHOSEN = "option=";

  private final ZoneId zone;
  private final boolean pointIsCustom;
  private final Convention<Character> decimalMark;
  private final Convention<DateOrder> dateOrder;

  /** Another pass over the same file, for evidence. */
  interface Cells {
    /** Visits the cells of fields of these kinds in so many of the first rows. */
    void visit(Set<Kind> kinds, long rows, Consumer<String> visitor);
  }

  CellReader(FileInput input, ZoneId zone, boolean pointIsCustom, Cells cells) {
    this(
        zone,
        pointIsCustom,
        decimalMark(input.decimalMark().orElse(null), rows -> marks(cells, rows)),
        dateOrder(input.dateOrder().orElse(null), rows -> orders(cells, rows)));
  }

  private CellReader(
      ZoneId zone,
      boolean pointIsCustom,
      Convention<Character> decimalMark,
      Convention<DateOrder> dateOrder) {
    this.zone = zone;
    this.pointIsCustom = pointIsCustom;
    this.decimalMark = decimalMark;
    this.dateOrder = dateOrder;
  }

  /** Reads as the reader did that gave these words as its {@link #conventions}. */
  static CellReader under(Set<String> words, ZoneId zone) {
    return new CellReader(
        zone,
        words.contains(CUSTOM_POINT),
        decimalMark(chosen(words, '.', ','), rows -> named(words, '.', ',')),
        dateOrder(
            chosen(words, DateOrder.DMY, DateOrder.MDY),
            rows -> named(words, DateOrder.DMY, DateOrder.MDY)));
  }

  /** What the file has shown so far, as words. */
  String conventions() {
    return Stream.of(
            decimalMark.shown(),
            dateOrder.shown(),
            asChosen(decimalMark),
            asChosen(dateOrder),
            pointIsCustom ? Set.of(CUSTOM_POINT) : Set.of())
        .flatMap(Set::stream)
        .map(String::valueOf)
        .sorted()
        .collect(Collectors.joining(" "));
  }

  /** Whether the cell could mean something else if it were plain text. */
  static boolean changesMeaning(CellKind kind, String cell) {
    if (kind != CellKind.NUMBER) {
      return kind != CellKind.TEXT;
    }
    NumberSpelling spelling = NumberSpelling.parse(cell);
    return spelling == null || spelling.ambiguous() || cell.contains(".");
  }

  @Nullable Object read(FieldRule field, String cell, CellKind kind) {
    return switch (kind) {
      case TEXT -> spelt(field, cell);
      case NUMBER -> exact(field, cell);
      case UNROUNDED -> exact(field, WorkbookNumbers.meant(cell, field.field().type()));
      case ERROR ->
          throw cell.startsWith("=")
              ? new Misfit(
                  "the formula " + Misfit.shown(cell) + " has no saved result",
                  "Open the workbook in a spreadsheet program, and save it again")
              : new Misfit("the cell holds the error " + Misfit.shown(cell), "Correct or empty it");
      case REPEATED -> spelt(field, single(cell, kind));
    };
  }

  /** The cell, unless its record has others for the same column. */
  static String single(String cell, CellKind kind) {
    if (kind == CellKind.REPEATED) {
      throw new Misfit(
              "the record has more than one value for it",
              "Keep one, skip it with --ignore, or name the repeated part with --records")
          .ofFile();
    }
    return cell;
  }

  private @Nullable Object exact(FieldRule field, String cell) {
    return switch (field.kind()) {
      case INTEGER, BIGINT, DECIMAL, DOUBLE ->
          cell.isEmpty() ? null : field.number(NumberSpelling.exact(cell));
      default -> spelt(field, cell);
    };
  }

  private @Nullable Object spelt(FieldRule field, String cell) {
    if (field.field().type().isText()) {
      return field.text(cell);
    }
    String text = cell.strip();
    if (text.isEmpty()) {
      return null;
    }
    return switch (field.kind()) {
      case BOOLEAN -> truth(text);
      case DATE, TIMESTAMP -> time(field, text);
      default -> number(field, text);
    };
  }

  private Object number(FieldRule field, String text) {
    NumberSpelling number = NumberSpelling.parse(text);
    if (number == null) {
      throw new Misfit(
          Misfit.quoted(text) + " is not a number",
          "Write it like -1234.5, with no unit or symbol, or leave the cell empty");
    }
    if (number.ambiguous()) {
      Character custom = pointIsCustom && number.mark() == '.' ? Character.valueOf('.') : null;
      return field.number(number.under(decimalMark.settle(custom, text)));
    }
    if (number.mark() != NumberSpelling.NO_MARK) {
      decimalMark.observe(number.mark(), text);
    }
    return field.number(number.value());
  }

  private @Nullable Object time(FieldRule field, String text) {
    TimeSpelling time = TimeSpelling.parse(text);
    if (time == null) {
      throw notATime(field, text);
    }
    LocalDate day = time.date();
    if (time.ambiguous()) {
      day = time.under(dateOrder.settle(time.dotted() ? DateOrder.DMY : null, text));
    } else if (time.order() != null) {
      dateOrder.observe(time.order(), text);
    }
    if (day == null) {
      return null;
    }
    if (field.kind() == Kind.TIMESTAMP) {
      return time.on(day, zone);
    }
    if (!time.isWholeDay()) {
      throw new Misfit(
          Misfit.quoted(text) + " has a time of day, which a date cannot hold",
          "Remove the time, or declare " + field.field().name() + " as timestamp");
    }
    return FieldRule.date(day);
  }

  private static Boolean truth(String text) {
    String word = Names.fold(text);
    if (!TRUE.contains(word) && !FALSE.contains(word)) {
      throw new Misfit(
          Misfit.quoted(text) + " is not a boolean",
          "Write true or false, or leave the cell empty");
    }
    return TRUE.contains(word);
  }

  private static Misfit notATime(FieldRule field, String text) {
    if (SHORT_YEAR.matcher(text).matches()) {
      return new Misfit(
          Misfit.quoted(text) + " has a year of two digits, which leaves its century open",
          "Save the file with years of four digits");
    }
    return new Misfit(
        Misfit.quoted(text) + " is not a valid " + field.field().type(),
        "Write it like "
            + (field.kind() == Kind.DATE ? "2024-01-31" : "2024-01-31T14:30:00Z")
            + ", or leave the cell empty");
  }

  private static Convention<Character> decimalMark(
      @Nullable Character option, LongFunction<Set<Character>> evidence) {
    return new Convention<>(
        option,
        "--decimal-mark",
        "Say which mark starts the decimal places: --decimal-mark . or --decimal-mark ,",
        evidence);
  }

  private static Convention<DateOrder> dateOrder(
      @Nullable DateOrder option, LongFunction<Set<DateOrder>> evidence) {
    return new Convention<>(
        option,
        "--date-order",
        "Say whether the day or the month comes first: --date-order DMY or --date-order MDY",
        evidence);
  }

  private static Set<String> asChosen(Convention<?> convention) {
    return convention.option().map(option -> Set.of(CHOSEN + option)).orElse(Set.of());
  }

  private static <T> @Nullable T chosen(Set<String> words, T one, T other) {
    return Stream.of(one, other)
        .filter(reading -> words.contains(CHOSEN + reading))
        .findAny()
        .orElse(null);
  }

  private static <T> Set<T> named(Set<String> words, T one, T other) {
    return Stream.of(one, other)
        .filter(reading -> words.contains(String.valueOf(reading)))
        .collect(Collectors.toSet());
  }

  private static Set<Character> marks(Cells cells, long rows) {
    Set<Character> marks = new HashSet<>();
    cells.visit(
        EnumSet.of(Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL, Kind.DOUBLE),
        rows,
        cell -> {
          NumberSpelling number = NumberSpelling.parse(cell.strip());
          if (number != null && !number.ambiguous() && number.mark() != NumberSpelling.NO_MARK) {
            marks.add(number.mark());
          }
        });
    return marks;
  }

  private static Set<DateOrder> orders(Cells cells, long rows) {
    Set<DateOrder> orders = new HashSet<>();
    cells.visit(
        EnumSet.of(Kind.DATE, Kind.TIMESTAMP),
        rows,
        cell -> {
          TimeSpelling time = TimeSpelling.parse(cell.strip());
          if (time != null && !time.ambiguous() && time.order() != null) {
            orders.add(time.order());
          }
        });
    return orders;
  }
}
