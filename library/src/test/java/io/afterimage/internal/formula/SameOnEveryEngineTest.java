package io.afterimage.internal.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

class SameOnEveryEngineTest {
  @Nested
  class OnDuckDb extends Promises {
    OnDuckDb() {
      super("duckdb");
    }
  }

  @Nested
  class OnDerby extends Promises {
    OnDerby() {
      super("derby");
    }
  }

  @Nested
  class OnPostgres extends Promises {
    OnPostgres() {
      super("postgresql");
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Promises {
    private static final Pattern EXAMPLE =
        Pattern.compile("(?m)^\\|[^|]+\\| `([^`]+)` \\| (?:`([^`]+)`|empty) \\|$");

    private final String engine;
    private EdgeTable table;

    Promises(String engine) {
      this.engine = engine;
    }

    @BeforeAll
    void open(@TempDir Path folder) {
      table = new EdgeTable(engine, folder);
    }

    @AfterAll
    void close() {
      if (table != null) {
        table.close();
      }
    }

    @TestFactory
    Stream<DynamicTest> aConditionSelectsTheListedRows() throws IOException {
      return examples(
          "conditions.txt",
          (condition, ids) ->
              assertThat(shown(table.select(condition), " ")).as(condition).isEqualTo(ids));
    }

    @TestFactory
    Stream<DynamicTest> aFormulaHasTheListedValues() throws IOException {
      return examples(
          "formulas.txt",
          (formula, values) -> {
            String rows = "id <= " + values.split("\\|").length;
            assertThat(shown(table.compute(formula, rows), " | ")).as(formula).isEqualTo(values);
          });
    }

    @Test
    void theExamplesInTheManualHaveTheirResults() throws IOException {
      String manual = Files.readString(Path.of("../docs/conditions.md"));
      List<MatchResult> examples = EXAMPLE.matcher(manual).results().toList();

      assertThat(examples).hasSizeGreaterThan(30);
      for (MatchResult example : examples) {
        String result = shown(table.compute(example.group(1), "id = 1"), "");
        assertThat(result.replaceAll("^\\[|]$", ""))
            .as(example.group(1))
            .isEqualTo(Objects.requireNonNullElse(example.group(2), "~"));
      }
    }

    @Test
    void aNumberThatOutgrowsItsTypeFailsAndIsNeverCut() {
      for (String formula :
          List.of(
              "wide + wide",
              "big * big",
              "wide / 3",
              "cast(big as integer)",
              "coalesce(wide, fine)")) {
        assertThatThrownBy(() -> table.compute(formula, "id = 4"), formula)
            .isInstanceOfSatisfying(
                RefusedException.class,
                refused -> assertThat(refused.code()).isEqualTo(ErrorCode.RESULT_DOES_NOT_FIT));
      }
    }

    @Test
    void randomFormulasHaveTheValuesThatJavaGives() {
      RandomFormulas formulas = new RandomFormulas(Long.getLong("formulas.seed", 1));
      for (int i = Integer.getInteger("formulas.count", 200); i > 0; i--) {
        RandomFormulas.Sample sample = formulas.next();
        Map<Integer, Object> expected = withoutOverflow(sample);
        if (!expected.isEmpty()) {
          String rows = "id in (" + shown(List.copyOf(expected.keySet()), ", ") + ")";
          List<Object> wanted = new ArrayList<>(expected.values());
          assertThat(shown(table.compute(sample.text(), rows), " | "))
              .as(sample.text())
              .isEqualTo(shown(wanted, " | "));
        }
      }
    }

    @Test
    void randomConditionsSelectTheRowsThatJavaDoes() {
      RandomFormulas formulas = new RandomFormulas(Long.getLong("formulas.seed", 1));
      for (int i = Integer.getInteger("formulas.count", 200) / 2; i > 0; i--) {
        RandomFormulas.Sample sample = formulas.condition(3);
        Map<Integer, Object> truths = withoutOverflow(sample);
        if (truths.size() == EdgeTable.ROWS) {
          truths.values().removeIf(truth -> !Boolean.TRUE.equals(truth));
          assertThat(table.select(sample.text()))
              .as(sample.text())
              .containsExactlyElementsOf(truths.keySet());
        }
      }
    }

    @TestFactory
    Stream<DynamicTest> theLargestConditionThatIsAcceptedRuns() {
      Map<String, IntFunction<String>> shapes =
          Map.of(
              "texts", n -> "note in (" + repeated(n, "'%d'", ",") + ", 'a')",
              "dates", n -> "due in (" + repeated(n, "'2%03d-01-01'", ",") + ", '2024-02-29')",
              "or", n -> repeated(n, "note = 'x%d'", " or ") + " or id = 1",
              "case",
                  n ->
                      "case "
                          + repeated(n, "when n = -%d then 0", " ")
                          + " when n = 7 then 1 end = 1",
              "sum", n -> "price" + " + n".repeat(n) + " - n * " + n + " = 2.5",
              "brackets", n -> "(not not ".repeat(n) + "id = 1" + ")".repeat(n),
              "quotient", n -> "price" + " / 1".repeat(n) + " = 2.5",
              "upper", n -> "upper(".repeat(n) + "note" + ")".repeat(n) + " = 'A'",
              "concat", n -> "'a'" + " || code".repeat(n) + " = 'a" + "a".repeat(n) + "'",
              "long text", n -> "note in ('a', '" + "€".repeat(8 * n) + "')");
      return shapes.entrySet().stream()
          .map(
              shape ->
                  DynamicTest.dynamicTest(
                      shape.getKey(),
                      () ->
                          assertThat(table.select(largest(shape.getValue()))).containsExactly(1)));
    }

    private static String largest(IntFunction<String> shape) {
      int size = 1;
      for (int step = 2048; step > 0; step /= 2) {
        size += isAccepted(shape.apply(size + step)) ? step : 0;
      }
      return shape.apply(size);
    }

    private static boolean isAccepted(String condition) {
      try {
        RowCondition.parse(condition, EdgeTable.FIELDS);
        return true;
      } catch (RefusedException tooLarge) {
        return false;
      }
    }

    private static String repeated(int count, String form, String separator) {
      return IntStream.rangeClosed(1, count)
          .mapToObj(i -> String.format(Locale.ROOT, form, i % 1000))
          .collect(Collectors.joining(separator));
    }

    /** A sample's value by id. */
    private static Map<Integer, Object> withoutOverflow(RandomFormulas.Sample sample) {
      Map<Integer, Object> values = new TreeMap<>();
      for (int row = 0; row < EdgeTable.ROWS; row++) {
        try {
          values.put(row + 1, sample.at(row));
        } catch (RandomFormulas.Overflow leftOut) {
          continue;
        }
      }
      return values;
    }

    private static Stream<DynamicTest> examples(String file, BiConsumer<String, String> check)
        throws IOException {
      try (InputStream in = Promises.class.getResourceAsStream(file)) {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" => ?", -1))
            .map(
                parts -> DynamicTest.dynamicTest(parts[0], () -> check.accept(parts[0], parts[1])));
      }
    }

    private static String shown(List<Object> values, String separator) {
      return values.stream().map(Promises::shown).collect(Collectors.joining(separator));
    }

    private static String shown(Object value) {
      if (value instanceof BigDecimal number) {
        return number.toPlainString();
      }
      return value == null ? "~" : value instanceof String ? "[" + value + "]" : value.toString();
    }
  }
}
